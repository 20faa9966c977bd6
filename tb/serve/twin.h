/* A copy of the kernel, in a process of its own, that gets no further request. A reply that it gives too was
 * set off before the copy was made, however late it comes. */
#ifndef TB_SERVE_TWIN_H
#define TB_SERVE_TWIN_H

#include <sys/types.h>

#include "tb/kernel/kernel.h"

struct twin {
    pid_t process; /* 0 for no twin */
    FILE *channel;
    uint64_t born, known; /* the cycle of the copy, and the one up to which its replies are known */
    struct queue replies; /* those that the kernel has yet to give */
};

enum twin_answer {
    TWIN_SILENT,  /* it has no reply left to give by then */
    TWIN_AGREES,  /* it gives this very reply, which is crossed off */
    TWIN_DIFFERS, /* it gives another, or its process is gone */
};

/* The kernel must have no backlog. False, with errno, if there is no process to be had. */
bool twin_start(struct twin *twin, struct kernel *kernel);
void twin_stop(struct twin *twin);

/* Lets it run beside the kernel, so that it has no long way to go when it is asked. */
void twin_follow(struct twin *twin, uint64_t cycle);

/* About a reply that the kernel has ended in `cycle`. */
enum twin_answer twin_ask(struct twin *twin, uint64_t cycle, const struct packet *reply);

#endif
