/* The link layer's files, for `hgum gen --link` and `--partial-beats`. */
#ifndef GEN_LINK_LINK_H
#define GEN_LINK_LINK_H

#include "gen/rtl/verilog.h"

/* Adds NAME_link.h, NAME_link_tx.v, NAME_link_rx.v, and the library and cores that they use. hgum_pkg.sv must
 * be there already. */
void emit_link(struct arena *arena, struct output *output, const struct design *design, struct diag *diag);

/* The stream of packets that comes in as s_axis, or goes out as m_axis: its ports, and an instance's
 * connections to signals of the same names. Each line ends with a comma. */
void emit_link_ports(struct writer *w, const struct design *design, enum stream_side side);
void connect_link(struct writer *w, const struct design *design, enum stream_side side);

/* Adds the cores of the link alone. */
void ship_link_cores(struct output *output);

/* Adds hgum_repack and the cores that it uses. */
void ship_repack(struct output *output);

#endif
