/* A simulation of lanes without a kernel: each lane is the loop, and messages must come back the same and in
 * order. */
#ifndef TB_SIM_LANES_LOOP_H
#define TB_SIM_LANES_LOOP_H

#include "tb/sim/loop.h"

/* As loop_run, for a design with lanes. */
json_t *lanes_loop_run(struct arena *arena, const struct loop_plan *plan, struct diag *diag);

#endif
