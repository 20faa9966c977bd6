/* Turns the plan of one kernel into that of its copies between a spreader and a collector. */
#ifndef TB_KERNEL_LANES_H
#define TB_KERNEL_LANES_H

#include "tb/kernel/kernel.h"

/* Does nothing unless the request's design has lanes. Without `one_reply_each`, a request may get any number
 * of replies, and the lanes are slower. */
void lanes_copy_kernel(struct arena *arena, struct kernel_plan *plan, bool one_reply_each);

#endif
