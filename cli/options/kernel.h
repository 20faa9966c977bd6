/* What the command line says of the user's kernel. */
#ifndef CLI_OPTIONS_KERNEL_H
#define CLI_OPTIONS_KERNEL_H

#include "cli/command.h"
#include "tb/kernel/kernel.h"

/* The kernel's files, its top module and its reply, which is all that a board's top needs to know. */
extern const struct option_spec board_options[];

/* The rest, for a simulation. */
extern const struct option_spec kernel_options[];

/* Whether the command line names a kernel. Half of one is a usage error. */
bool kernel_is_given(const struct args *args);
bool takes_any_replies(const struct args *args);

/* --top, which must be there, and each --param as NAME=VALUE. The names are plain identifiers. */
const char *read_top(const struct args *args);
struct words read_params(const struct context *context);

bool kernel_plan_load(const struct context *context, struct kernel_plan *plan);

#endif
