/* The files that a design was read from, in the form that Make and Ninja take. */
#ifndef CLI_DEPFILE_H
#define CLI_DEPFILE_H

#include "cli/command.h"
#include "gen/wiring/board.h"

/* Adds the file `path`, whose one rule has `dir`/NAME.h for its target. The board may have no kernel. */
bool emit_depfile(const struct context *context, struct output *output, const struct board *board,
                  const char *dir, const char *path);

#endif
