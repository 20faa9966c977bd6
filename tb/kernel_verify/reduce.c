#include "tb/kernel_verify/reduce.h"

#include "base/random.h"
#include "idl/value/difference.h"
#include "tb/kernel_verify/requests.h"
#include "tb/verify/shrink.h"

/* In cycles, with a charge for each attempt's set-up. A long exercise adds some runs of its own length. */
#define BUDGET 4000000
#define BUDGET_RUNS 30
#define SET_UP 1000

/* Stalls and resets fall elsewhere on changed requests, so each is tried under several seeds. */
#define SEEDS 6

/* Waiting out each hang in full would take most of the time. */
#define LEAST_PATIENCE 200

/* About the most parts of a damaged request that are zeroed one by one. */
#define ZEROED_RUNS 32

/* As JSON, a request takes a hundred times its bytes. */
#define MOST_BYTES (1 << 20)

struct reducer {
    struct arena *arena;
    struct subject subject;
    enum finding_kind kind;
    struct exercise best;
    uint64_t seed;
    bool gained;
    uint64_t budget;
};

static bool fails(struct subject *subject, const struct exercise *exercise, enum finding_kind kind)
{
    struct arena *arena = arena_new();
    const bool same = examine(arena, subject, exercise).kind == kind;

    subject->cycles += SET_UP;
    arena_free(arena);
    return same;
}

static bool is_spent(const struct reducer *r)
{
    return r->subject.cycles >= r->budget;
}

/* Makes it the best if it still fails. */
static bool attempt(struct reducer *r, struct exercise candidate)
{
    const struct circumstances how = candidate.how;
    const bool is_seeded = how.input_stall != 0 || how.output_stall != 0 || how.power_up == POWER_UP_RANDOM ||
                           how.reset_after != 0;

    for (unsigned i = 0; i < (is_seeded ? SEEDS : 1) && !is_spent(r); i++) {
        if (fails(&r->subject, &candidate, r->kind)) {
            r->best = candidate;
            return r->gained = true;
        }
        candidate.how.seed = (uint32_t)random_next(&r->seed);
        if (how.reset_after != 0)
            candidate.how.reset_after = 1 + random_below(&r->seed, how.reset_after >> i / 2);
    }
    return false;
}

/* Tries the best under circumstances that may differ in one thing. */
#define ATTEMPT_WITH(r, member, value)                                                                       \
    do {                                                                                                     \
        struct exercise eased = (r)->best;                                                                   \
        eased.how.member = (value);                                                                          \
        if (eased.how.member != (r)->best.how.member)                                                        \
            attempt(r, eased);                                                                               \
    } while (0)

static void ease_circumstances(struct reducer *r)
{
    ATTEMPT_WITH(r, reset_after, 0);
    ATTEMPT_WITH(r, input_stall, 0);
    ATTEMPT_WITH(r, output_stall, 0);
    ATTEMPT_WITH(r, power_up, POWER_UP_ZEROS);
    ATTEMPT_WITH(r, one_at_a_time, true);
    ATTEMPT_WITH(r, reset_after, r->best.how.reset_after / 2);
}

/* Tries the best with `count` requests from `first` on left out, and any `replacement` in their place. */
static bool attempt_splice(struct reducer *r, size_t first, size_t count, const struct request *replacement)
{
    const struct exercise *best = &r->best;
    struct exercise candidate = {arena_alloc(r->arena, best->count, sizeof *best->requests), 0, best->how};

    for (size_t i = 0; i < best->count; i++) {
        if (i < first || i >= first + count)
            candidate.requests[candidate.count++] = best->requests[i];
        else if (replacement != NULL)
            candidate.requests[candidate.count++] = *replacement;
    }
    return candidate.count != 0 && attempt(r, candidate);
}

static void drop_requests(struct reducer *r)
{
    for (size_t count = (r->best.count + 1) / 2; count != 0; count /= 2)
        for (size_t first = 0; first < r->best.count && !is_spent(r);)
            first += attempt_splice(r, first, count, NULL) ? 0 : count;
}

static void simplify_good(struct reducer *r, size_t index)
{
    const struct kernel_plan *plan = &r->subject.plan->kernel;
    const struct schema *schema = plan->request->schema;
    json_t *value = value_load(schema->layout, r->best.requests[index].bytes, plan->wire_in);
    json_t *simpler;
    struct request request;

    for (size_t step = 0; !is_spent(r) && (simpler = simpler_value(schema->message, value, step)) != NULL;) {
        const struct bytes old = r->best.requests[index].bytes;
        const bool is_new =
            request_of_value(r->arena, plan, simpler, &request) && !bytes_equal(request.bytes, old);

        if (is_new && attempt_splice(r, index, 1, &request)) {
            json_decref(value);
            value = simpler;
        } else {
            json_decref(simpler);
            step++;
        }
    }
    json_decref(value);
}

static bool attempt_damaged(struct reducer *r, size_t index, struct bytes bytes)
{
    const struct request request =
        request_of_bytes(r->arena, &r->subject.plan->kernel, bytes, r->best.requests[index].marked);

    return request.damaged && attempt_splice(r, index, 1, &request);
}

static void simplify_damaged(struct reducer *r, size_t index)
{
    struct bytes bytes = r->best.requests[index].bytes;

    for (size_t cut = bytes.size; cut != 0 && !is_spent(r); cut /= 2)
        while (cut < bytes.size && attempt_damaged(r, index, (struct bytes){bytes.data, bytes.size - cut}))
            bytes.size -= cut;

    const struct bytes zeroed = {arena_alloc(r->arena, bytes.size + 1, 1), bytes.size};
    for (size_t run = bytes.size; run > bytes.size / ZEROED_RUNS; run /= 2) {
        for (size_t at = 0; at + run <= bytes.size; at += run) {
            const uint8_t *best = r->best.requests[index].bytes.data;

            memcpy(zeroed.data, best, bytes.size);
            memset(zeroed.data + at, 0, run);
            if (memcmp(zeroed.data, best, bytes.size) != 0)
                attempt_damaged(r, index, zeroed);
        }
    }
}

struct exercise reduce(struct arena *arena, const struct subject *subject, const struct exercise *failing,
                       enum finding_kind kind)
{
    struct reducer r = {arena, *subject, kind, *failing, failing->how.seed, true, BUDGET};
    const uint64_t patience = LEAST_PATIENCE + 4 * subject->longest_wait;

    r.subject.cycles = 0;
    r.subject.patience = patience < subject->patience ? patience : subject->patience;
    if (!fails(&r.subject, failing, kind))
        r.subject.patience = subject->patience;
    r.budget += BUDGET_RUNS * r.subject.cycles;
    while (r.gained && !is_spent(&r)) {
        r.gained = false;
        drop_requests(&r);
        ease_circumstances(&r);
        for (size_t i = 0; i < r.best.count && !is_spent(&r); i++) {
            if (r.best.requests[i].damaged)
                simplify_damaged(&r, i);
            else if (r.best.requests[i].bytes.size <= MOST_BYTES)
                simplify_good(&r, i);
        }
    }

    /* What seemed a hang may only have been slow. */
    r.subject.patience = subject->patience;
    return fails(&r.subject, &r.best, kind) ? r.best : *failing;
}
