/* For kernels in VHDL: a package of components and constants, and Verilog modules that have those components'
 * names and ports. */
#ifndef GEN_VHDL_VHDL_H
#define GEN_VHDL_VHDL_H

#include "gen/design.h"

/* The one instance in each of those modules. */
#define VHDL_INSTANCE "inner"

bool is_vhdl(const char *path);

/* Adds NAME_pkg.vhd and NAME_vhdl.v to an output that has what design_emit gives. */
void emit_vhdl(struct arena *arena, struct output *output, const struct design *design);

/* What VHDL calls a port of the sender that `output` holds. Any other name stays. */
const char *vhdl_sender_port(struct arena *arena, struct output *output, const struct design *design,
                             const char *port);

#endif
