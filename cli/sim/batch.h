/* `hgum sim` with a kernel: sends it the values, and prints its replies. */
#ifndef CLI_SIM_BATCH_H
#define CLI_SIM_BATCH_H

#include "cli/command.h"

bool simulate_batch(const struct context *context);

#endif
