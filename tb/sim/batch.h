/* Sends messages to a kernel, and prints its replies as JSON. */
#ifndef TB_SIM_BATCH_H
#define TB_SIM_BATCH_H

#include "tb/kernel/kernel.h"
#include "tb/sim/traffic.h"

#define BATCH_ANY_REPLIES UINT64_MAX

/* Waits for this many replies in all; for any number, until the kernel is idle. False after errors. */
bool simulate_batch(struct arena *arena, const struct kernel_plan *plan, const struct traffic *traffic,
                    uint64_t replies, struct diag *diag);

#endif
