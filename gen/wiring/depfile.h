/* The files that a design was read from, in the form that Make and Ninja take. */
#ifndef GEN_WIRING_DEPFILE_H
#define GEN_WIRING_DEPFILE_H

#include "gen/wiring/board.h"

/* Adds the file `path`, whose one rule has `dir`/NAME.h for its target. The board may have no kernel. */
bool emit_depfile(struct arena *arena, struct output *output, const struct board *board, const char *dir,
                  const char *path, struct diag *diag);

#endif
