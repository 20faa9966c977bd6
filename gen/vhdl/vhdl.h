/* For kernels in VHDL: a package of components and constants, and Verilog modules that have those components'
 * names and ports. */
#ifndef GEN_VHDL_VHDL_H
#define GEN_VHDL_VHDL_H

#include "gen/design.h"

bool is_vhdl(const char *path);

/* Adds NAME_pkg.vhd and NAME_vhdl.v to an output that has what design_emit gives. */
void emit_vhdl(struct arena *arena, struct output *output, const struct design *design);

#endif
