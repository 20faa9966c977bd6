#include "cli/sim/verify/reframe.h"

#include "hgum_bytes.h"
#include "hgum_wire.h"
#include "idl/random.h"
#include "tb/noise.h"

#define MOST_FLUSHES 8

/* Each of these takes the place of a value on prefix, and returns the place after it. */
static const uint8_t *put_value(struct reframing *r, const struct type *type, const uint8_t *at,
                                unsigned level);

static void put_number(struct reframing *r, uint32_t number, unsigned size, uint32_t limit)
{
    queue_add(&r->numbers, &(struct number_place){r->bytes.count, size, limit}, 1);
    hgum_store_uint(queue_add(&r->bytes, NULL, size), number, size);
}

static void put_header(struct reframing *r, uint32_t level, uint32_t count, uint32_t limit)
{
    put_number(r, level << HGUM_FRAME_COUNT_BITS | count, HGUM_COUNT_BYTES,
               level << HGUM_FRAME_COUNT_BITS | (limit & HGUM_FRAME_COUNT_MAX));
}

static void put_filler(struct reframing *r, uint32_t size)
{
    uint64_t noise = random_next(r->seed) | 1;

    put_header(r, HGUM_FILLER_LEVEL, size, size);
    noise_fill(&noise, queue_add(&r->bytes, NULL, size), size);
}

static void put_fillers(struct reframing *r, unsigned percent)
{
    while (random_chance(r->seed, percent)) {
        const uint64_t longest = random_chance(r->seed, 4)    ? 600
                                 : random_chance(r->seed, 30) ? 2
                                                              : 2 * r->bus_bytes + 4;

        put_filler(r, (uint32_t)random_below(r->seed, longest));
    }
}

/* Fills up the beat and no more, as a sender must that knows nothing of the reader's tokens. */
static void put_flush(struct reframing *r)
{
    size_t beats;

    if (r->bytes.count % r->bus_bytes != 0)
        put_filler(r, (uint32_t)(0 - (r->bytes.count + HGUM_COUNT_BYTES)) % r->bus_bytes);
    beats = r->bytes.count / r->bus_bytes;
    queue_add(r->flushes, &beats, 1);
}

/* The message's elements from `at`; a surplus one repeats the last. */
struct elements {
    const struct type *type;
    const uint8_t *at, *latest;
    uint32_t left;
};

static void put_elements(struct reframing *r, struct elements *e, uint32_t count, unsigned level)
{
    for (; count != 0; count--) {
        if (e->left != 0) {
            e->latest = e->at;
            e->left--;
        }
        e->at = put_value(r, e->type, e->latest, level);
    }
}

static void put_frames(struct reframing *r, const struct type *type, struct elements *e, uint32_t count,
                       unsigned level)
{
    const uint32_t longest[] = {HGUM_FRAME_COUNT_MAX, HGUM_FRAME_COUNT_MAX, count, 300, 9,
                                count < 300 ? 1 : 70};
    const uint32_t cut = longest[random_below(r->seed, sizeof longest / sizeof *longest)];
    const unsigned fillers = random_chance(r->seed, 50) ? 0 : 30;

    while (count != 0) {
        const uint32_t wanted = (uint32_t)random_between(r->seed, 1, cut);
        const uint32_t frame = wanted < count ? wanted : count;

        put_fillers(r, fillers);
        put_header(r, level, frame, type->max);
        put_elements(r, e, frame, level + 1);
        count -= frame;
        if (r->flushes != NULL && r->flushes->count < MOST_FLUSHES && random_chance(r->seed, 40))
            put_flush(r);
    }
    put_fillers(r, fillers);
    put_header(r, level, 0, type->max);
}

static const uint8_t *put_counted(struct reframing *r, const struct type *type, const uint8_t *at,
                                  unsigned level)
{
    const uint32_t held = (uint32_t)hgum_load_uint(at, HGUM_COUNT_BYTES);
    const uint32_t count =
        held + (r->overfill && held != 0 && held == type->max && random_chance(r->seed, 70));
    struct elements e = {type->elem, at + HGUM_COUNT_BYTES, NULL, held};

    if (r->framed && type->kind == TYPE_LIST) {
        put_frames(r, type, &e, count, level);
    } else {
        put_number(r, count, HGUM_COUNT_BYTES, type->max);
        put_elements(r, &e, count, level);
    }
    return e.at;
}

static const uint8_t *put_variant(struct reframing *r, const struct type *type, const uint8_t *at,
                                  unsigned level)
{
    const bool optional = type->kind == TYPE_OPTIONAL;
    const struct type *contents = optional ? (*at != 0 ? type->elem : NULL) : type->members[*at].type;

    put_number(r, *at, HGUM_SELECTOR_BYTES, optional ? 1 : (uint32_t)type->member_count - 1);
    return contents != NULL ? put_value(r, contents, at + HGUM_SELECTOR_BYTES, level)
                            : at + HGUM_SELECTOR_BYTES;
}

static const uint8_t *put_value(struct reframing *r, const struct type *type, const uint8_t *at,
                                unsigned level)
{
    if (type->fixed_size) {
        queue_add(&r->bytes, at, type->size);
        return at + type->size;
    }
    switch (type->kind) {
    case TYPE_STRUCT:
        for (size_t i = 0; i < type->member_count; i++)
            at = put_value(r, type->members[i].type, at, level);
        return at;
    case TYPE_FIXED:
        for (size_t i = 0; i < type->length; i++)
            at = put_value(r, type->elem, at, level);
        return at;
    case TYPE_OPTIONAL:
    case TYPE_UNION:
        return put_variant(r, type, at, level);
    default:
        return put_counted(r, type, at, level);
    }
}

void reframe(struct reframing *r, const struct type *type, const struct bytes *value)
{
    r->bytes = (struct queue){.item_size = 1};
    r->numbers = (struct queue){.item_size = sizeof(struct number_place)};
    put_value(r, type, value->data, 0);
}
