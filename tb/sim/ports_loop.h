/* A loop through the typed receiver and sender, and then each of the two alone. */
#ifndef TB_SIM_PORTS_LOOP_H
#define TB_SIM_PORTS_LOOP_H

#include "tb/sim/echo.h"

/* The figures. NULL after errors. */
json_t *ports_loop_run(struct arena *arena, const struct loop_plan *plan, struct diag *diag);

/* The two as a kernel. It is no good after errors. */
struct kernel_plan ports_loop_plan(struct arena *arena, const struct loop_plan *plan, enum loop_form form,
                                   struct diag *diag);

#endif
