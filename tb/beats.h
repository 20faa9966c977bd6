/* What crosses a stream in one cycle, be it a bus or a token port, and runs of such beats. */
#ifndef TB_BEATS_H
#define TB_BEATS_H

#include <stdbool.h>

#include "tb/queue.h"

#define BEAT_MAX_BYTES 256U
#define BEAT_KEEP_BYTES 16U
#define BEAT_ID_BYTES 32U

/* A signal that the stream lacks is zero. */
struct beat {
    uint32_t user, dest;
    uint32_t last;
    uint8_t keep[BEAT_KEEP_BYTES];
    uint8_t id[BEAT_ID_BYTES];
    uint8_t data[];
};

struct beats {
    unsigned width; /* of tdata, in bytes */
    struct queue queue;
};

struct beats beats_new(unsigned width);

/* Adds a copy of `beat`, or a zeroed one for NULL. */
struct beat *beats_add(struct beats *beats, const struct beat *beat);

static inline struct beat *beats_at(const struct beats *beats, size_t index)
{
    return queue_at(&beats->queue, index);
}

/* The beats from `first` up to and with the next tlast; all the rest if there is none. They are a view of
 * `beats`, to be neither grown nor freed. */
struct beats beats_message(const struct beats *beats, size_t first);

/* Adds one packet. No bytes give one empty beat. */
void beats_add_packet(struct beats *beats, const uint8_t *data, size_t size);

/* Appends the bytes that tkeep marks to a queue of bytes. */
void beats_bytes(const struct beats *beats, struct queue *bytes);

/* Sets the tid, `bits` wide, of the beats from `first` on. */
void beats_set_id(struct beats *beats, size_t first, const uint8_t id[BEAT_ID_BYTES], unsigned bits);

/* The same, with a tid drawn from `seed`. */
void beats_draw_id(struct beats *beats, size_t first, uint64_t seed, unsigned bits);

static inline bool beat_keeps(const struct beat *beat, unsigned lane)
{
    return (beat->keep[lane / 8] >> lane % 8 & 1) != 0;
}

/* Marks the lowest `count` lanes, and no other. */
void beat_keep(struct beat *beat, unsigned count);

/* The marked lanes from lane 0 up, before the first gap. */
unsigned beat_kept(const struct beat *beat);

#endif
