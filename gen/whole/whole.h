/* Typed ports on which a small value is one beat, and the choice of what lies behind them: a pipeline, the
 * engines, or for some Unions both. */
#ifndef GEN_WHOLE_WHOLE_H
#define GEN_WHOLE_WHOLE_H

#include "gen/whole/plan.h"

/* NULL if the design's typed ports have only the engines behind them, and after errors. */
const struct whole *whole_ports(struct arena *arena, const struct design *design, struct diag *diag);

/* The channels that a kernel sees, whatever is behind them. NULL after errors. */
const struct channels *typed_ports(struct arena *arena, const struct design *design, struct diag *diag);

void ship_whole_cores(struct output *output);
void ship_step_cores(struct output *output);
void ship_fork_cores(struct output *output);

/* Adds NAME_receiver.v and NAME_sender.v around the engines, and any cores that they need beside those. */
void emit_engine_ports(struct output *output, const struct channels *channels);

/* Adds the cores, NAME_receiver.v and NAME_sender.v. */
void emit_whole_ports(struct output *output, const struct whole *whole);

#endif
