#include "tb/beats.h"

#include <stdalign.h>
#include <string.h>

#include "tb/noise.h"

struct beats beats_new(unsigned width)
{
    const size_t step = alignof(struct beat);

    return (struct beats){width, {.item_size = sizeof(struct beat) + (width + step - 1) / step * step}};
}

struct beat *beats_add(struct beats *beats, const struct beat *beat)
{
    return queue_add(&beats->queue, beat, 1);
}

struct beats beats_message(const struct beats *beats, size_t first)
{
    struct beats view = *beats;
    size_t end = first;

    while (end < beats->queue.count && !beats_at(beats, end++)->last)
        continue;
    view.queue.first += first;
    view.queue.count = end - first;
    return view;
}

void beats_add_packet(struct beats *beats, const uint8_t *data, size_t size)
{
    size_t at = 0;

    do {
        struct beat *beat = beats_add(beats, NULL);
        const unsigned part = size - at < beats->width ? (unsigned)(size - at) : beats->width;

        if (part != 0)
            memcpy(beat->data, data + at, part);
        beat_keep(beat, part);
        at += part;
        beat->last = at == size;
    } while (at < size);
}

void beats_bytes(const struct beats *beats, struct queue *bytes)
{
    for (size_t i = 0; i < beats->queue.count; i++) {
        const struct beat *beat = beats_at(beats, i);
        const unsigned kept = beat_kept(beat);

        queue_add(bytes, beat->data, kept);
        for (unsigned lane = kept + 1; lane < beats->width; lane++)
            if (beat_keeps(beat, lane))
                queue_add(bytes, &beat->data[lane], 1);
    }
}

void beats_set_id(struct beats *beats, size_t first, const uint8_t id[BEAT_ID_BYTES], unsigned bits)
{
    uint8_t cut[BEAT_ID_BYTES] = {0};

    memcpy(cut, id, (bits + 7) / 8);
    if (bits % 8 != 0)
        cut[bits / 8] &= (uint8_t)((1U << bits % 8) - 1);
    for (size_t i = first; i < beats->queue.count; i++)
        memcpy(beats_at(beats, i)->id, cut, sizeof cut);
}

void beats_draw_id(struct beats *beats, size_t first, uint64_t seed, unsigned bits)
{
    uint8_t id[BEAT_ID_BYTES];
    uint64_t noise = 2 * seed + 1;

    noise_fill(&noise, id, sizeof id);
    beats_set_id(beats, first, id, bits);
}

void beat_keep(struct beat *beat, unsigned count)
{
    memset(beat->keep, 0, sizeof beat->keep);
    memset(beat->keep, 0xFF, count / 8);
    if (count % 8 != 0)
        beat->keep[count / 8] = (uint8_t)((1U << count % 8) - 1);
}

unsigned beat_kept(const struct beat *beat)
{
    unsigned lane = 0;

    while (lane < 8 * BEAT_KEEP_BYTES && beat->keep[lane / 8] == 0xFF)
        lane += 8;
    while (lane < 8 * BEAT_KEEP_BYTES && beat_keeps(beat, lane))
        lane++;
    return lane;
}
