#include "tb/kernel_verify/requests.h"

#include <stdlib.h>

#include "base/random.h"
#include "idl/value/difference.h"
#include "tb/verify/lengths.h"
#include "tb/verify/packets.h"

#define LONG_REQUEST_CYCLES 600

/* Damage may leave a packet good, and for some schemas it always does. */
#define DAMAGE_ATTEMPTS 8

bool request_is_good(const struct kernel_plan *plan, struct bytes bytes)
{
    struct reading reading = {.arena = arena_new(), .wire = plan->wire_in, .in = bytes};
    const bool good = value_check(&reading, plan->request->schema->layout);

    arena_free(reading.arena);
    return good;
}

static bool engines_refuse(const struct kernel_plan *plan, struct bytes bytes)
{
    struct reading reading = {.arena = arena_new(), .wire = plan->wire_in, .in = bytes};
    const hgum_error code =
        value_read(&reading, plan->request->schema->layout) ? HGUM_OK : reading.fault.code;

    arena_free(reading.arena);
    if (code == HGUM_E_TRAILING || code == HGUM_E_LENGTH)
        return !plan->request->options.padding;
    return code == HGUM_E_TRUNCATED || code == HGUM_E_COUNT || code == HGUM_E_SELECTOR ||
           code == HGUM_E_FRAME_LEVEL;
}

struct request request_of_bytes(struct arena *arena, const struct kernel_plan *plan, struct bytes bytes,
                                bool marked)
{
    return (struct request){bytes_copy(arena, bytes), marked || engines_refuse(plan, bytes), marked};
}

bool request_of_value(struct arena *arena, const struct kernel_plan *plan, const json_t *value,
                      struct request *request)
{
    struct writing w = {.arena = arena_new(), .wire = plan->wire_in, .source = &json_source};
    const bool fits = value_write(&w, plan->request->schema->layout, (union value){value});

    if (fits)
        *request = request_of_bytes(arena, plan, w.out, false);
    free(w.out.data);
    arena_free(w.arena);
    return fits;
}

/* Only many requests fill a deep FIFO. */
struct exercise random_requests(struct arena *arena, const struct kernel_plan *plan, uint64_t *seed)
{
    const struct containers containers = containers_find(arena, plan->request);
    const bool is_crowd = random_chance(seed, 20);
    const size_t count = is_crowd ? random_between(seed, 40, 80) : random_between(seed, 4, 12);
    const size_t long_one = random_below(seed, 3 * count);
    struct exercise exercise = {.requests = arena_alloc(arena, count, sizeof *exercise.requests)};

    for (size_t i = 0; i < count; i++) {
        const struct random_value value = i == long_one ? long_value(&containers, LONG_REQUEST_CYCLES, seed)
                                                        : short_value(&containers, seed);
        const struct bytes bytes = random_bytes(plan->request->schema->layout, plan->wire_in, &value);

        if (request_is_good(plan, bytes))
            exercise.requests[exercise.count++] = request_of_bytes(arena, plan, bytes, false);
        free(bytes.data);
    }
    return exercise;
}

/* What befalls only the beats is left out: to a kernel, that is one more bad verdict. */
static struct request damage_once(struct arena *arena, const struct kernel_plan *plan, const json_t *value,
                                  bool marks, uint64_t *seed)
{
    const struct packet_style style = {.framed = plan->wire_in == HGUM_FRAMED, .damaged = true};
    struct beats beats = beats_new(plan->request->options.bus_bytes);
    struct queue bytes = {.item_size = 1};
    bool marked = false;

    add_packet(&beats, plan->request, &(struct sample){.json = value}, style, seed);
    beats_bytes(&beats, &bytes);
    for (size_t i = 0; marks && i < beats.queue.count; i++)
        marked |= beats_at(&beats, i)->user != 0;
    struct request request = request_of_bytes(arena, plan, queue_bytes(&bytes), marked);

    /* A one-byte bus may have no tkeep, and then no empty packet. */
    request.damaged &= bytes.count != 0 || beats.width != 1;
    queue_free(&beats.queue);
    queue_free(&bytes);
    return request;
}

static struct request damage(struct arena *arena, const struct kernel_plan *plan, const struct request *good,
                             bool marks, uint64_t *seed)
{
    json_t *value = value_load(plan->request->schema->layout, good->bytes, plan->wire_in);
    struct request request = {0};

    for (unsigned i = 0; i < DAMAGE_ATTEMPTS && !request.damaged; i++)
        request = damage_once(arena, plan, value, marks, seed);
    json_decref(value);
    return request;
}

struct exercise with_damage(struct arena *arena, const struct kernel_plan *plan, const struct exercise *good,
                            bool marks, uint64_t *seed)
{
    struct exercise mixed = {.how = good->how};

    for (size_t i = 0; i < good->count;) {
        const bool is_due = random_chance(seed, 45);
        const struct request request =
            is_due ? damage(arena, plan, &good->requests[random_below(seed, good->count)], marks, seed)
                   : good->requests[i++];

        if (is_due && !request.damaged)
            continue;
        mixed.requests = arena_grow(arena, mixed.requests, mixed.count, sizeof request);
        mixed.requests[mixed.count++] = request;
    }
    return mixed;
}
