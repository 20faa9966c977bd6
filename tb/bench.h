/* Runs a model cycle by cycle: its clock and reset, the joints that drive it and the monitors that watch it.
 */
#ifndef TB_BENCH_H
#define TB_BENCH_H

#include "tb/joint.h"
#include "tb/probe.h"

/* What --stall, --seed and --trace choose. */
struct conditions {
    struct pace pace;
    uint64_t seed;
    const char *trace; /* or NULL */
};

/* A watched stream, named SCOPE.PORT. */
struct stream {
    const char *scope, *port;
    struct monitor *monitor;
    struct pin resetn;
};

/* A side input that runs `cycles` cycles for every `per` of aclk. The two rise together at first. */
struct side_clock {
    size_t input;
    unsigned cycles, per;
    uint64_t edges; /* so far */
};

struct side_reset {
    size_t input;
    bool active_high;
};

/* What the queues point to belongs to the caller, and must outlive the bench's last cycle. */
struct bench {
    struct device device;
    struct queue clocks, resets;           /* of struct pin */
    struct queue side_clocks, side_resets; /* of the structs above */
    struct queue joints;                   /* of struct joint * */
    struct queue probes;                   /* of struct probe * */
    struct queue streams;                  /* of struct stream */
    bool registered;                       /* no probe's output may move when only the inputs have */
    bool tracing;                          /* cycles go into the waveform */

    uint64_t cycle;
    uint64_t quiet; /* cycles since a beat moved, but for those that a joint's stall explains */
    uint64_t kept_cycles, settled_cycle; /* see bench_keep_cycles */

    const struct monitor *broken; /* whose stream caused the fault, or NULL */
    char fault[2048];             /* the first; empty while all is well */
};

/* `trace` names a VCD file, or is NULL. */
void bench_open(struct bench *bench, const struct model_calls *calls, uint64_t seed, const char *trace);
void bench_close(struct bench *bench);

/* Takes over aclk and aresetn of a scope. False if it lacks either. */
bool bench_clock(struct bench *bench, const char *scope);

/* Between cycles, lowers aclk ahead of its time and no other clock, which shows what it feeds. */
void bench_lower_clock(struct bench *bench);

void bench_drive(struct bench *bench, struct joint *joint);
void bench_watch(struct bench *bench, struct stream stream);
void bench_probe(struct bench *bench, struct probe *probe);

/* Each returns false once there is a fault. */
bool bench_cycle(struct bench *bench);
bool bench_reset(struct bench *bench, unsigned cycles);
bool bench_fail(struct bench *bench, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The cycles since the latest call of either are added to `kept_cycles`, or are taken out of the streams'
 * starved and blocked cycles. */
void bench_keep_cycles(struct bench *bench);
void bench_drop_cycles(struct bench *bench);

static inline bool bench_ok(const struct bench *bench)
{
    return bench->fault[0] == '\0';
}

static inline struct probe *bench_probe_at(const struct bench *bench, size_t index)
{
    return *(struct probe **)queue_at(&bench->probes, index);
}

static inline struct stream *bench_stream(const struct bench *bench, size_t index)
{
    return queue_at(&bench->streams, index);
}

#endif
