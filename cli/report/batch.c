#include "cli/report/batch.h"

#include <sys/wait.h>

#include "cli/command.h"

void batch_add(struct arena *arena, struct batch *batch, struct job job)
{
    batch->jobs = arena_grow(arena, batch->jobs, batch->count, sizeof *batch->jobs);
    batch->jobs[batch->count++] = job;
}

/* Waits for whichever of the first `started` jobs ends next. */
static bool finish_one(struct arena *arena, struct batch *batch, size_t started, struct diag *diag)
{
    siginfo_t ended = {0};
    struct program *chosen = NULL;
    bool succeeded;

    /* This only looks. Where it sees none of ours, any running job will do. */
    waitid(P_ALL, 0, &ended, WEXITED | WNOWAIT);
    for (size_t i = 0; i < started; i++) {
        struct program *program = &batch->jobs[i].program;

        if (program->pid != 0 && (chosen == NULL || program->pid == ended.si_pid))
            chosen = program;
    }
    if (chosen == NULL)
        return false;
    succeeded = program_finish(arena, chosen, diag);
    chosen->pid = 0;
    return succeeded;
}

bool batch_run(struct arena *arena, struct batch *batch, unsigned at_once, struct diag *diag)
{
    size_t started = 0;
    unsigned running = 0;
    bool succeeded = true;

    while (running != 0 || (succeeded && started < batch->count)) {
        if (succeeded && started < batch->count && running < at_once) {
            struct job *job = &batch->jobs[started];

            if (job->title != NULL)
                progress("[%zu/%zu] %s", started + 1, batch->count, job->title);
            succeeded = program_start(arena, &job->program, diag);
            started += succeeded;
            running += succeeded;
        } else {
            succeeded = finish_one(arena, batch, started, diag) && succeeded;
            running--;
        }
    }
    return succeeded;
}
