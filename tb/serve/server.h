/* Runs a kernel for the hosts on a link. */
#ifndef TB_SERVE_SERVER_H
#define TB_SERVE_SERVER_H

#include "hgum_link.h"
#include "tb/kernel/kernel.h"

struct server_plan {
    const char *address;
    const char *host_command;    /* or NULL */
    const char *forward_address; /* or NULL */
    hgum_link_config link;       /* but for its memory */

    bool has_destination;
    uint8_t destination;

    uint64_t replies;    /* that a request is expected to get */
    bool counts_replies; /* any other number is a failure */
};

/* Serves until a signal comes, the host command ends or the kernel fails. False after errors. */
bool serve_kernel(struct arena *arena, const struct kernel_plan *kernel, const struct server_plan *plan,
                  struct diag *diag);

#endif
