/* Sends a loop's messages through one of hgum's own kernels, which must give each of them back. */
#ifndef TB_SIM_ECHO_H
#define TB_SIM_ECHO_H

#include "tb/kernel/kernel.h"
#include "tb/sim/figures.h"

struct echo {
    struct arena *arena;
    struct diag *diag;
    const struct loop_plan *plan;
    struct kernel *kernel;
    struct expectation *expectations;
    size_t refused, tokens; /* of one pass */
    uint64_t sent, replies; /* since the latest restart */
    uint32_t dest;          /* for the beats that go in */
    bool repeats_ids;       /* each pass has the tids of the first */
    struct beats id;        /* a beat to draw a tid into */
};

/* Adds the figures of further runs, which have no stalls. False after errors. */
typedef bool echo_more(struct echo *echo, json_t *figures);

struct kernel_plan echo_plan(const struct loop_plan *plan, const char *top);

/* The figures. NULL after errors. */
json_t *echo_run(struct arena *arena, const struct loop_plan *plan, const struct kernel_plan *kernel,
                 echo_more *more, struct diag *diag);

static inline uint64_t echo_messages(const struct echo *echo)
{
    return echo->plan->traffic.count * echo->plan->traffic.repeat;
}

/* Counts messages and beats anew. */
void echo_restart(struct echo *echo);

/* One cycle, with a message on offer until so many are sent. False after errors. */
bool echo_cycle(struct echo *echo, uint64_t messages);

/* Restarts, and runs until all messages are back. False after errors. */
bool echo_round(struct echo *echo);

#endif
