/* The choice of what lies behind the typed ports: a pipeline, the engines, or for some Unions both. */
#ifndef GEN_WHOLE_WHOLE_H
#define GEN_WHOLE_WHOLE_H

#include "gen/whole/plan.h"

/* NULL if the design's typed ports have only the engines behind them, and after errors. */
const struct whole *whole_ports(struct arena *arena, const struct design *design, struct diag *diag);

/* The channels that a kernel sees, whatever is behind them. NULL after errors. */
const struct channels *typed_ports(struct arena *arena, const struct design *design, struct diag *diag);

/* Adds the receiver, the sender, their cores, NAME_ports.vh and the wiring. Field tokens get none. False
 * after errors. */
bool emit_typed_ports(struct arena *arena, struct output *output, const struct design *design,
                      struct diag *diag);

/* Every core that some schema's typed ports need beside the engines'. */
void ship_whole_cores(struct output *output);

#endif
