/* Parses a subcommand's arguments. command.h has the calls that read them. */
#ifndef CLI_ARGS_H
#define CLI_ARGS_H

#include "cli/command.h"

/* argv[0] is the subcommand. Bad usage ends the program. */
const struct args *args_parse(struct arena *arena, const struct command *command, int argc, char **argv);

#endif
