#include "gen/whole/build.h"

#include <inttypes.h>
#include <string.h>

/* The walk is a builder's first member. */
static struct builder *builder_of(struct walk *w)
{
    return (struct builder *)w;
}

static const struct signal *port_of(struct walk *w, const struct slot *slot, const struct cursor *c)
{
    return flow_slice(w->flow, builder_of(w)->ports[slot->index], (unsigned)c->instance * slot->bits,
                      slot->bits);
}

static void put(struct walk *w, struct place at, const struct signal *bytes)
{
    struct builder *b = builder_of(w);

    if (is_constant(bytes) && bytes->most == 0)
        return;
    b->placings = arena_grow(w->flow->m->arena, b->placings, b->placing_count, sizeof *b->placings);
    b->placings[b->placing_count++] = (struct placing){at, bytes};
}

static void put_number(struct walk *w, const struct layout *layout, struct place at,
                       const struct signal *active, const struct signal *number)
{
    struct flow *f = w->flow;
    const unsigned bits = 8 * layout->number_bytes;

    if (is_constant(number) && number->most == 0)
        return;
    number = flow_op(f, "number", bits, 0, arena_printf(f->m->arena, "$0:%u", bits),
                     SIGNALS(flow_if(f, active, number)));
    put(w, at, in_order(f, layout, number));
}

static void append_number(struct walk *w, const struct layout *layout, struct cursor *c, struct place number)
{
    /* On suffix, those around a tail that has elements follow its last. */
    const struct signal *is_here = flow_is(w->flow, place_value(w->flow, c->known[KIND]), 0);

    put_number(w, layout, c->known[AT], flow_and(w->flow, c->active, is_here), place_value(w->flow, number));
    walk_advance(w, c, (struct place){NULL, layout->number_bytes});
}

static void open_number(struct walk *w, const struct layout *layout, struct cursor *c, struct place number)
{
    if (!builder_of(w)->is_suffix && layout->number_bytes != 0)
        append_number(w, layout, c, number);
}

static void close_number(struct walk *w, const struct layout *layout, struct cursor *c, struct place number)
{
    if (builder_of(w)->is_suffix && layout->number_bytes != 0)
        append_number(w, layout, c, number);
}

/* It is 0 where the message has no such number, so that a port left unknown never decides a shift. */
static const struct signal *bounded_port(struct walk *w, const struct shape *shape, const struct cursor *c,
                                         uint64_t bound, hgum_error code)
{
    const struct signal *port = port_of(w, shape->number, c);

    walk_fault(w, c, flow_above(w->flow, port, bound), code);
    return flow_if(w->flow, c->active, flow_at_most(w->flow, port, bound));
}

static void build_fixed(struct walk *w, const struct shape *shape, struct cursor *c)
{
    const struct signal *bytes = port_of(w, shape->data, c);

    put(w, c->known[AT], flow_masked(w->flow, bytes, shape->layout->size, c->active));
    walk_check(w, c, shape->layout, bytes, NULL, FLAW_ENUM);
    walk_advance(w, c, (struct place){NULL, shape->layout->size});
}

static void build_lanes(struct walk *w, const struct layout *element, const struct slot *slot,
                        struct cursor *c, const struct signal *count)
{
    const struct signal *bytes = port_of(w, slot, c);

    put(w, c->known[AT], flow_masked(w->flow, bytes, element->size, count));
    walk_check(w, c, element, bytes, count, FLAW_ENUM);
    walk_advance(w, c, place_times(w->flow, count, element->size));
}

static void build_repeat(struct walk *w, const struct shape *shape, struct cursor *c)
{
    const struct layout *layout = shape->layout;
    struct flow *f = w->flow;
    const struct signal *count = shape->number ? bounded_port(w, shape, c, shape->lanes, HGUM_E_COUNT)
                                               : flow_constant(f, bits_for(shape->lanes), shape->lanes);
    const struct place number = {count, layout->nul};

    open_number(w, layout, c, number);

    const struct place start = c->known[AT];
    if (shape->data && layout->element->align > 1)
        walk_align_elements(w, shape, c, flow_above(f, count, 0));
    if (shape->data)
        build_lanes(w, layout->element, shape->data, c, count);
    for (size_t i = 0; !shape->data && i < shape->lanes; i++)
        walk_element(w, shape, c, i, flow_above(f, count, i));
    walk_advance(w, c, (struct place){NULL, layout->nul});
    walk_align(w, c, start, layout->round);
    close_number(w, layout, c, number);
}

/* With another variant's selector, it would be read as that one. */
static void check_other(struct walk *w, const struct layout *layout, const struct shape *arm,
                        const struct cursor *c)
{
    struct flow *f = w->flow;
    const struct signal **named = arena_alloc(f->m->arena, layout->arm_count, sizeof(struct signal *));

    while (!arm->data)
        arm = arm->children[0];

    const struct signal *selector =
        in_order(f, layout, flow_slice(f, port_of(w, arm->data, c), 0, 8 * layout->number_bytes));
    for (size_t i = 0, count = 0; i < layout->arm_count; i++)
        if (!layout->arms[i].is_other)
            named[count++] = flow_is(f, selector, layout->arms[i].selector);
    walk_fault(w, c, flow_any(f, "named", named), HGUM_E_SELECTOR);
}

static void build_choice(struct walk *w, const struct shape *shape, struct cursor *c)
{
    const struct layout *layout = shape->layout;
    struct arena *arena = w->flow->m->arena;
    const struct signal *position = bounded_port(w, shape, c, layout->arm_count - 1, HGUM_E_SELECTOR);
    const struct signal **chosen = arena_alloc(arena, layout->arm_count, sizeof(struct signal *));
    struct cursor *ways = arena_alloc(arena, layout->arm_count, sizeof *ways);

    for (size_t i = 0; i < layout->arm_count; i++) {
        const struct place selector = {NULL, layout->arms[i].selector};
        chosen[i] = flow_is(w->flow, position, i);
        ways[i] = walk_branch(w, c, chosen[i]);
        if (layout->arms[i].is_other)
            check_other(w, layout, shape->children[i], &ways[i]);
        else
            open_number(w, layout, &ways[i], selector);
        walk_shape(w, shape->children[i], &ways[i]);
        close_number(w, layout, &ways[i], selector);
    }
    walk_merge(w, c, chosen, ways, layout->arm_count);
}

static void build_sized(struct walk *w, const struct shape *shape, struct cursor *c)
{
    const struct layout *layout = shape->layout;
    const struct place at = c->known[AT], bound = {NULL, layout->bound};
    const struct place less = {NULL, layout->plus < 0 ? (uint64_t) - (int64_t)layout->plus : 0};
    struct flow *f = w->flow;
    struct place length = {0};

    walk_advance(w, c, (struct place){NULL, layout->number_bytes});

    const struct place start = c->known[AT];
    struct cursor inside = *c;
    if (shape->number) {
        length = place_at(bounded_port(w, shape, c, layout->bound, HGUM_E_LENGTH));
        inside.limit = place_sum(f, start, length);
        inside.in_length = true;
    }
    walk_shape(w, shape->children[0], &inside);
    if (shape->number)
        walk_fault(w, c, place_differs(f, inside.known[END], inside.limit), HGUM_E_LENGTH);
    else
        length = place_between(f, start, inside.known[AT]);
    walk_fault(w, c, place_above(f, length, bound), HGUM_E_LENGTH);
    walk_fault(w, c, place_above(f, less, length), HGUM_E_LENGTH);
    length = place_between(f, less, length);
    length.fixed += layout->plus > 0 ? (uint64_t)layout->plus : 0;
    put_number(w, layout, at, c->active, place_value(f, length));
    memcpy(c->known, inside.known, sizeof c->known);
}

static void build_region(struct walk *w, const struct shape *shape, struct cursor *c)
{
    if (shape->layout->number_bytes != 0)
        build_sized(w, shape, c);
    else
        walk_shape(w, shape->children[0], c);
}

static void build_tail(struct walk *w, const struct shape *shape, struct cursor *c)
{
    const struct layout *layout = shape->layout;
    struct flow *f = w->flow;

    if (layout->counting == COUNT_TO_END) {
        walk_tail(w, shape, c, NULL, flow_not(f, port_of(w, shape->number, c)));
        return;
    }

    const struct signal *count = shape->number ? bounded_port(w, shape, c, layout->bound, HGUM_E_COUNT)
                                               : flow_constant(f, bits_for(layout->bound), layout->bound);
    open_number(w, layout, c, place_at(count));
    walk_tail(w, shape, c, count, flow_above(f, count, 0));
    if (builder_of(w)->is_suffix)
        c->known[START] = c->known[AT];
    close_number(w, layout, c, (struct place){0});
}

struct builder builder_new(struct flow *flow, const struct signal **ports, bool is_suffix)
{
    return (struct builder){
        .walk = {flow, build_fixed, build_repeat, build_choice, build_region, .tail = build_tail},
        .is_suffix = is_suffix,
        .ports = ports,
    };
}

struct cursor build_beat(struct builder *b, const struct shape *shape, const struct signal *active)
{
    struct cursor c = {.active = active};

    walk_shape(&b->walk, shape, &c);
    return c;
}

struct cursor build_item(struct builder *b, const struct tail *tail, const struct signal *active,
                         const struct signal *count, const struct signal *is_last,
                         const struct signal *length)
{
    const struct layout *layout = tail->shape->layout;
    struct walk *w = &b->walk;
    struct flow *f = w->flow;
    struct cursor c = {.active = active};

    walk_fault(w, &c, flow_is(f, count, 0), HGUM_E_TOKEN);
    walk_fault(w, &c, flow_above(f, count, tail->channel->lanes), HGUM_E_TOKEN);
    if (tail->is_run)
        build_lanes(w, layout->element, tail->lanes, &c,
                    flow_if(f, active, flow_at_most(f, count, tail->channel->lanes)));
    else
        walk_shape(w, tail->element, &c);
    c.known[ROOM] = c.known[AT];

    struct cursor last = walk_branch(w, &c, is_last);
    if (layout->round > 1)
        walk_advance(w, &last,
                     place_padding(f, (struct place){0}, place_times(f, length, layout->element->size),
                                   layout->round));
    close_number(w, layout, &last, (struct place){length, 0});
    for (const struct route *route = tail->route; route; route = route->outer)
        close_number(w, route->choice->layout, &last,
                     (struct place){NULL, route->choice->layout->arms[route->arm].selector});
    walk_merge_if(w, &c, is_last, &last);
    return c;
}

/* The OR of these, each at its fixed place less `low`. */
static const struct signal *overlaid(struct flow *f, const struct placing *placings, size_t count,
                                     uint64_t low, uint64_t high)
{
    const struct signal **inputs = arena_alloc(f->m->arena, count + 1, sizeof(struct signal *));
    const unsigned bits = (unsigned)(8 * (high - low));
    struct arena_stream text;
    FILE *out = arena_stream_open(&text);
    size_t deepest = 0;

    for (size_t i = 0; i < count; i++) {
        const uint64_t at = placings[i].at.fixed;
        size_t depth = 0;
        for (const struct placing *other = placings; other < placings + count; other++)
            depth += other->at.fixed <= at && at < other->at.fixed + other->bytes->bits / 8;
        deepest = depth > deepest ? depth : deepest;
        inputs[i] = placings[i].bytes;
        fprintf(out, "%s$%zu:%u << %" PRIu64, i == 0 ? "" : "\n        | ", i, bits, 8 * (at - low));
    }
    return flow_op(f, "bytes", bits, levels_for(deepest), arena_stream_close(f->m->arena, &text), inputs);
}

/* All that moves with placing `first` shares one shifter. They leave the list. */
static struct placing shifted_together(struct builder *b, size_t first, uint64_t size)
{
    struct flow *f = b->walk.flow;
    const struct signal *by = b->placings[first].at.moving;
    struct placing *group = arena_alloc(f->m->arena, b->placing_count - first, sizeof *group);
    uint64_t low = UINT64_MAX, high = 0;
    size_t count = 0;

    for (struct placing *placing = b->placings + first; placing < b->placings + b->placing_count; placing++) {
        if (!placing->bytes || !is_same_signal(placing->at.moving, by))
            continue;
        const uint64_t end = placing->at.fixed + placing->bytes->bits / 8;
        low = placing->at.fixed < low ? placing->at.fixed : low;
        high = end > high ? end : high;
        group[count++] = *placing;
        placing->bytes = NULL;
    }
    return (struct placing){{NULL, low}, bytes_up(f, overlaid(f, group, count, low, high), by, size - low)};
}

const struct signal *built_bytes(struct builder *b, uint64_t size)
{
    struct flow *f = b->walk.flow;
    struct placing *groups = arena_alloc(f->m->arena, b->placing_count, sizeof *groups);
    size_t count = 0;

    for (size_t i = 0; i < b->placing_count; i++)
        if (b->placings[i].bytes && b->placings[i].at.fixed < size)
            groups[count++] = shifted_together(b, i, size);
    b->placings = NULL;
    b->placing_count = 0;
    return count == 0 ? flow_constant(f, (unsigned)(8 * size), 0) : overlaid(f, groups, count, 0, size);
}
