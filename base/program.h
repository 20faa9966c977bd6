/* Runs other programs. No shell is involved, so an argument may hold any text. */
#ifndef BASE_PROGRAM_H
#define BASE_PROGRAM_H

#include <stdbool.h>
#include <sys/types.h>

#include "base/arena.h"
#include "base/diag.h"
#include "base/words.h"

struct program {
    const char *const *argv; /* ends with NULL; the first is looked up in PATH */
    const char *package;     /* the Debian package that has it */
    const char *dir;         /* where it runs, or NULL for here */
    const char *log;         /* takes its standard output and error; relative to here, not to `dir` */
    const char *output;      /* if not NULL, takes its standard output instead */
    pid_t pid;               /* set by program_start */
};

/* The program's file in PATH, or NULL. */
const char *program_find(struct arena *arena, const char *name);

/* The same, but a missing program is an error that names its package. */
const char *program_require(struct arena *arena, const char *name, const char *package, struct diag *diag);

bool program_start(struct arena *arena, struct program *program, struct diag *diag);

/* Waits for a started program. If it failed, that is an error, which shows the end of its log. */
bool program_finish(struct arena *arena, const struct program *program, struct diag *diag);

/* Both of the above. */
bool program_run(struct arena *arena, struct program *program, struct diag *diag);

#endif
