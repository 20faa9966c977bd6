/* A simulation without a kernel: messages go round the four engines, or with --whole through the receiver and
 * the sender, and must come back the same. */
#ifndef TB_SIM_LOOP_H
#define TB_SIM_LOOP_H

#include "tb/sim/figures.h"

/* The figures. NULL after errors. */
json_t *loop_run(struct arena *arena, const struct loop_plan *plan, struct diag *diag);

#endif
