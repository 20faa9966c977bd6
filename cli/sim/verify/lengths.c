#include "cli/sim/verify/lengths.h"

#include <stdlib.h>

#include "idl/random.h"
#include "idl/value.h"

#define ATTEMPTS 30
#define SHORT_BYTES 256

static void collect(struct arena *arena, struct containers *containers, const struct segment *segment)
{
    for (; segment != NULL; segment = segment->next) {
        const struct type *type = segment->container;

        if (type != NULL && type->kind != TYPE_FIXED) {
            containers->items =
                arena_grow(arena, containers->items, containers->count, sizeof(const struct segment *));
            containers->items[containers->count++] = segment;
        }
        for (size_t i = 0; i < segment->body_count; i++)
            collect(arena, containers, segment->bodies[i]);
    }
}

struct containers containers_find(struct arena *arena, const struct design *design)
{
    struct containers containers = {.design = design};

    collect(arena, &containers, design->tree->root);
    return containers;
}

static uint64_t tokens_for(const struct segment *segment, uint64_t elements);

/* Exact for a fixed-size element; else the fewest. */
static uint64_t element_tokens(const struct segment *body)
{
    uint64_t tokens = 0;

    for (; body != NULL; body = body->next) {
        tokens += body->token_count + (body->end != NULL);
        if (body->container != NULL && body->container->kind == TYPE_FIXED)
            tokens += tokens_for(body, body->container->length);
    }
    return tokens;
}

static uint64_t tokens_for(const struct segment *segment, uint64_t elements)
{
    if (segment->vector != NULL)
        return (elements + segment->vector->lanes - 1) / segment->vector->lanes;
    return elements * element_tokens(segment->bodies[0]);
}

/* Of `tokens` tokens, rounded up. */
static uint64_t elements_in(const struct segment *segment, uint64_t tokens)
{
    const uint64_t each = tokens_for(segment, 1);

    return segment->vector != NULL ? tokens * segment->vector->lanes : (tokens + each - 1) / each;
}

json_t *short_value(const struct containers *containers, uint64_t *seed)
{
    const struct design *design = containers->design;
    const size_t token = design->tree->options.token_bytes;
    const size_t edges[] = {token, 2 * token, 3 * token};
    const size_t budgets[] = {
        16, 64, 2 * token, 6 * token, 16 * token, SHORT_BYTES, random_chance(seed, 30) ? 2048 : 128};
    const struct random_shape shape = {budgets[random_below(seed, sizeof budgets / sizeof *budgets)], edges,
                                       sizeof edges / sizeof *edges};

    return value_random(design->schema->message, &shape, seed);
}

static uint64_t draw_length(const struct design *design, const struct segment *segment, uint64_t *seed)
{
    const struct type *type = segment->container;
    const uint64_t frame = design->buffer_depth / 4 * 3;
    const uint64_t carry = (uint64_t)1 << (random_chance(seed, 40) ? 8 : random_between(seed, 5, 16));
    uint64_t length = random_chance(seed, 20) ? elements_in(segment, carry) : carry;

    if (type->kind == TYPE_LIST && type->elem->fixed_size && random_chance(seed, 50))
        length = elements_in(segment, random_chance(seed, 20) ? design->buffer_depth
                                                              : frame * random_between(seed, 1, 2));
    if (random_chance(seed, 30))
        length += elements_in(segment, random_between(seed, 1, 3));
    return length < type->max ? length : type->max;
}

/* The bytes of a long container, or of a variant, which may be too large for any short value. 0 if they would
 * take more than `cycles`. */
static uint64_t draw_edge(const struct design *design, const struct segment *segment, uint64_t cycles,
                          uint64_t *seed)
{
    const struct type *type = segment->container;
    const struct type *contents =
        type->kind == TYPE_UNION ? type->members[random_below(seed, type->member_count)].type : type->elem;
    const bool is_variant = type->kind == TYPE_UNION || type->kind == TYPE_OPTIONAL;
    const uint64_t length = is_variant || random_chance(seed, 10) ? 1 : draw_length(design, segment, seed);
    const uint64_t bytes = contents != NULL ? length * contents->size : 0;

    if (bytes / design->options.bus_bytes > cycles || (!is_variant && tokens_for(segment, length) > cycles))
        return 0;
    return bytes > SHORT_BYTES || length > 1 ? bytes : 0;
}

static size_t encoded_size(const struct type *type, const json_t *value)
{
    struct diag diag = {.out = stderr};
    struct bytes bytes = {0};

    value_encode(type, value, HGUM_PREFIX, &bytes, "value", &diag);
    free(bytes.data);
    return bytes.size;
}

/* value_random only leans toward an edge, so it gets several attempts. */
static json_t *value_reaching(const struct type *message, size_t edge, uint64_t *seed)
{
    const struct random_shape shape = {edge + edge / 4 + 2 * message->size + 512, &edge, 1};
    json_t *value = value_random(message, &shape, seed);

    for (unsigned i = 0; i < ATTEMPTS && encoded_size(message, value) < edge; i++) {
        json_decref(value);
        value = value_random(message, &shape, seed);
    }
    return value;
}

json_t *long_value(const struct containers *containers, uint64_t most_cycles, uint64_t *seed)
{
    const struct design *design = containers->design;

    for (unsigned i = 0; i < ATTEMPTS && containers->count != 0; i++) {
        const struct segment *segment = containers->items[random_below(seed, containers->count)];
        const uint64_t edge = draw_edge(design, segment, most_cycles, seed);

        if (edge != 0)
            return value_reaching(design->schema->message, edge, seed);
    }
    return short_value(containers, seed);
}
