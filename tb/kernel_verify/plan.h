/* What a kernel is to be verified with. */
#ifndef TB_KERNEL_VERIFY_PLAN_H
#define TB_KERNEL_VERIFY_PLAN_H

#include "tb/kernel/kernel.h"

#define ANY_REPLIES 0

/* What may befall the requests, beside being sent back to back. */
enum hardship {
    HARDSHIP_STALLS = 1,
    HARDSHIP_DAMAGE = 2,
    HARDSHIP_POWER_UP = 4,
    HARDSHIP_RESETS = 8,
};

struct verify_plan {
    struct kernel_plan kernel; /* its conditions give the seed, and may name the failure's waveform */
    uint64_t cycles;
    uint64_t replies;     /* to each good request, or ANY_REPLIES */
    unsigned skipped;     /* of enum hardship */
    struct words ignored; /* paths in a reply */
    const char *model;    /* a command that gives the right replies, or NULL */

    const struct bytes *requests; /* none for random ones */
    size_t request_count;

    const char *folder;  /* takes a failure */
    const char *command; /* this run's, for a shell, without what chooses the requests */
    const char *replay;  /* a saved failure to run in place of all else, or NULL */
};

/* The plan with its kernel built. */
struct subject {
    const struct verify_plan *plan;
    const struct model_calls *calls;
    bool takes_marks;  /* it has s_axis_tuser */
    uint64_t patience; /* less than the plan's while a failure is shrunk */
    const char *trace; /* or NULL */
    bool speaks;       /* what the design prints is shown */

    /* Over the runs so far. */
    uint64_t cycles;
    uint64_t longest_wait; /* with no beat in or out, in a reference that went well */
};

#endif
