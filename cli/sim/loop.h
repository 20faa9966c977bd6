/* `hgum sim` without a kernel: messages go round the four engines and must come back the same. */
#ifndef CLI_SIM_LOOP_H
#define CLI_SIM_LOOP_H

#include "cli/command.h"

bool simulate_loop(const struct context *context);

#endif
