/* Binds hgum_port_watch.sv into a design's typed receiver and sender. */
#ifndef TB_MODEL_PORT_WATCH_H
#define TB_MODEL_PORT_WATCH_H

#include "gen/ports/channels.h"

#define PORT_WATCH "hgum_watch" /* the instance's name */

/* The bits of its SEEN. */
enum seen {
    SEEN_CHANNEL = 0xFFFF, /* 1 + the index of the one that moved or broke, or 0 */
    SEEN_END = 1 << 16,    /* a verdict was taken, or a packet's last beat was sent */
    SEEN_BAD = 1 << 17,    /* that beat had tuser */
    SEEN_ABORT = 1 << 18,  /* one was taken */
    SEEN_IDLE = 1 << 19,   /* no message was under way at the sender */
    SEEN_BROKEN = 1 << 20, /* the channel's beat did not hold */
    SEEN_FELL = 1 << 21,   /* since its valid fell */
    SEEN_AWAKE = 1 << 22,  /* it was not in reset */
};

void emit_port_watch(struct writer *w, const struct channels *all, bool is_sender);

#endif
