/* Writes the folder of a new project. */
#ifndef GEN_PROJECT_WRITE_H
#define GEN_PROJECT_WRITE_H

#include "gen/design.h"

struct schema_choice {
    const char *path;    /* NULL for the example */
    const char *message; /* NULL for the file's own */
};

struct project_plan {
    const char *dir;
    struct design_options options; /* with no name */
    struct schema_choice request, reply;
};

/* Writes every file or none, and replaces none. False after errors. */
bool project_write(struct arena *arena, const struct project_plan *plan, struct diag *diag);

#endif
