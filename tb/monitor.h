/* Watches one stream: checks the AXI4-Stream rules, counts its cycles, and can record its beats. */
#ifndef TB_MONITOR_H
#define TB_MONITOR_H

#include "tb/port.h"

struct monitor {
    struct port port;
    bool packed;         /* a serializer's bus, whose beats are full but for the last, and zero past tkeep */
    bool records;        /* into `log` */
    uint32_t overriding; /* a beat with one of these bits of tuser may replace one that waits */

    uint64_t beats, messages;
    uint64_t bytes;                      /* of a bus */
    uint64_t starved;                    /* cycles with tready and no tvalid */
    uint64_t blocked;                    /* cycles with tvalid and no tready */
    uint64_t kept_starved, kept_blocked; /* as bench_keep_cycles saw them */

    /* The cycles of the first tvalid, of the first and the latest beat, and of the first message's last
     * beat's tvalid. 0 before those. */
    uint64_t first_offer, first_move, latest_move, first_end;

    bool valid, ready; /* in the latest cycle */
    bool inside;       /* a message has begun and not ended */
    struct beats log;
    size_t logged_messages; /* whole ones, in `log` */
    struct beats seen;      /* the latest valid beat, and room for the next */
};

struct monitor monitor_new(struct port port);
void monitor_free(struct monitor *monitor);

/* Call just before each rising edge. Returns the rule that the stream has broken, or NULL. */
const char *monitor_sample(struct monitor *monitor, uint64_t cycle);

/* Call in its place while the stream is in reset. */
void monitor_reset(struct monitor *monitor);

/* Takes the first message out of the log. */
void monitor_drop_message(struct monitor *monitor);

/* The beat that was on offer last. */
const struct beat *monitor_latest(const struct monitor *monitor);

static inline bool monitor_moved(const struct monitor *monitor)
{
    return monitor->valid && monitor->ready;
}

static inline bool monitor_blocked(const struct monitor *monitor)
{
    return monitor->valid && !monitor->ready;
}

#endif
