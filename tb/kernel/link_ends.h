/* For a top module with the link layer inside, such as a board's: the harness is the host's end of that link.
 * The library that hosts use cuts each request into packets, and joins the packets of each reply. */
#ifndef TB_KERNEL_LINK_ENDS_H
#define TB_KERNEL_LINK_ENDS_H

#include "tb/kernel/kernel.h"

/* Sets kernel->link up afresh, if the plan has a link. */
void link_ends_reset(struct kernel *kernel);
void link_ends_free(struct kernel *kernel);

/* All of a request's packets as one transfer, which is good until the next call. */
const struct packet *link_ends_cut(struct kernel *kernel, const struct packet *request);

/* Takes a packet from the top module. If that ends a reply, puts the reply in its place and returns true. */
bool link_ends_join(struct kernel *kernel, struct packet *packet);

#endif
