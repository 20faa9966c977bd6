/* What --help prints. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

void print_overview(FILE *out);
void print_help(struct arena *arena, const struct command *command);

/* "-o, --output DIR" */
const char *option_usage(struct arena *arena, const struct option_spec *option);

#endif
