/* Runs independent programs, several at a time. */
#ifndef CLI_REPORT_BATCH_H
#define CLI_REPORT_BATCH_H

#include "cli/sim/program.h"

struct job {
    const char *title; /* shown as it starts; or NULL */
    struct program program;
};

/* Start from a zeroed one. */
struct batch {
    struct job *jobs;
    size_t count;
};

void batch_add(struct arena *arena, struct batch *batch, struct job job);

/* Starts no further job once one has failed, and waits for all that it started. */
bool batch_run(struct arena *arena, struct batch *batch, unsigned at_once, struct diag *diag);

#endif
