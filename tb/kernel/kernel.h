/* The user's kernel on a bench. Whole packets go in and come out; the generated engines inside it are
 * watched. */
#ifndef TB_KERNEL_KERNEL_H
#define TB_KERNEL_KERNEL_H

#include "tb/bench.h"
#include "tb/bytes.h"
#include "tb/kernel/engine.h"
#include "tb/kernel/ports.h"
#include "tb/kernel/side_inputs.h"
#include "tb/model/model.h"
#include "tb/waveform.h"

/* The default of --patience. It is far longer than an engine stays silent. */
#define KERNEL_PATIENCE 100000

/* A kernel that is busy for this many times --patience, with nothing to show for it, is going round in
 * circles. */
#define KERNEL_LONG_WAIT 100

enum power_up {
    POWER_UP_RANDOM,
    POWER_UP_ZEROS,
    POWER_UP_ONES,
};

struct kernel_plan {
    const struct design *request, *reply;
    hgum_wire wire_in, wire_out;
    struct model_plan model;
    struct conditions conditions;
    struct side_plan sides;
    enum power_up power_up; /* of the registers that have no initial value */
    uint64_t patience;
    bool reports_json;
};

struct packet {
    struct bytes bytes;
    uint8_t id[BEAT_ID_BYTES]; /* tid, least significant byte first */
    bool bad;                  /* tuser */
};

enum kernel_state {
    KERNEL_BUSY,
    KERNEL_IDLE,   /* it has taken everything, offers nothing, and has been quiet for --patience cycles */
    KERNEL_FAILED, /* reported already: it broke a rule of AXI4-Stream, or is stuck */
};

struct kernel {
    struct arena *arena;
    struct diag *diag;
    struct kernel_plan plan;

    /* Set these before the first cycle. The packet is good only during the call. */
    void (*receive)(void *host, const struct packet *packet);
    void *host;

    struct bench bench;
    struct waveform waveform;
    struct monitor in, out;
    struct joint source, sink;
    struct link_ends *link; /* NULL unless the top module has the link inside */
    struct beats script;
    struct queue reply; /* its bytes so far */
    bool reply_is_bad;
    bool all_replied;        /* set this once the host waits for nothing more */
    bool may_be_slow;        /* set this to let a beat wait KERNEL_LONG_WAIT times as long */
    bool is_stuck;           /* that is why it failed */
    uint64_t fruitful_cycle; /* the latest in which a beat went in or a reply ended */
    struct watched_engine *engines;
    size_t engine_count;
    struct watched_ports *ports;
    size_t ports_count;
};

/* Builds the kernel and resets it. NULL after errors. */
struct kernel *kernel_open(struct arena *arena, const struct kernel_plan *plan, struct diag *diag);

/* The same, from a model that is built already. */
struct kernel *kernel_start(struct arena *arena, const struct kernel_plan *plan,
                            const struct model_calls *calls, struct diag *diag);
void kernel_close(struct kernel *kernel);

/* Stops the notes on bad messages. */
void kernel_quieten(struct kernel *kernel);

/* Drops the packets that wait and any part of a reply, and counts messages anew. False after an error. */
bool kernel_reset(struct kernel *kernel);

/* Copies the packet behind those that still wait. */
void kernel_send(struct kernel *kernel, const struct packet *packet);

/* The beats that it has yet to take. */
static inline size_t kernel_backlog(const struct kernel *kernel)
{
    return kernel->script.queue.count;
}

enum kernel_state kernel_cycle(struct kernel *kernel);

/* Whether a message has begun and not ended, on any stream of the top module or of an engine. */
bool kernel_is_in_mid_message(const struct kernel *kernel);

/* After the last reply: runs on while a receiver's verdict waits, up to a further reply. It is an error if
 * neither comes about. */
void kernel_await_verdicts(struct kernel *kernel);

/* Who waits for whom, to the stream of the errors. */
void kernel_explain(const struct kernel *kernel);

/* Cycles and stream statistics, to standard error. */
void kernel_report(struct kernel *kernel);

#endif
