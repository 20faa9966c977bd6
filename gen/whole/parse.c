#include "gen/whole/parse.h"

#include <string.h>

#define FEW_FAULTS 16

/* The walk is a parser's first member. */
static struct parser *parser_of(struct walk *w)
{
    return (struct parser *)w;
}

static struct place bytes_of(uint64_t count)
{
    return (struct place){NULL, count};
}

static void give(struct walk *w, const struct slot *slot, const struct cursor *c, const struct signal *value)
{
    if (value->bits != slot->bits)
        value = flow_op(w->flow, "port", slot->bits, 0, arena_printf(w->flow->m->arena, "$0:%u", slot->bits),
                        SIGNALS(value));
    parser_of(w)->values[slot->index][c->instance] = value;
}

static const struct signal *look(struct walk *w, const struct cursor *c, uint64_t count)
{
    const struct signal *bytes = bytes_down(w->flow, parser_of(w)->bytes, c->known[AT].moving);

    return flow_slice(w->flow, bytes, (unsigned)(8 * c->known[AT].fixed), (unsigned)(8 * count));
}

static struct place limit_of(struct walk *w, const struct cursor *c)
{
    return c->in_length ? c->limit : place_at(parser_of(w)->size);
}

static hgum_error shortage(const struct cursor *c)
{
    return c->in_length ? HGUM_E_LENGTH : HGUM_E_TRUNCATED;
}

/* Bytes are checked for only where one is about to decide something, and at the end. */
static void require(struct walk *w, const struct cursor *c, uint64_t count)
{
    const struct place end = place_sum(w->flow, c->known[AT], bytes_of(count));

    walk_fault(w, c, place_above(w->flow, end, limit_of(w, c)), shortage(c));
    if (c->in_length && !c->limit_has_come)
        walk_fault(w, c, place_above(w->flow, end, place_at(parser_of(w)->size)), HGUM_E_TRUNCATED);
}

static const struct signal *look_at_number(struct walk *w, const struct layout *layout,
                                           const struct cursor *c)
{
    require(w, c, layout->number_bytes);
    return in_order(w->flow, layout, look(w, c, layout->number_bytes));
}

/* What a count or length stands for: the number less `plus`, and at most `bound`. */
static struct place meaning_of(struct flow *f, const struct signal *number, int64_t plus, uint64_t bound)
{
    if (plus <= 0)
        return (struct place){flow_at_most(f, number, bound > (uint64_t)-plus ? bound - (uint64_t)-plus : 1),
                              (uint64_t)-plus};
    return place_between(f, bytes_of((uint64_t)plus),
                         place_at(flow_at_most(f, number, bound + (uint64_t)plus)));
}

static struct place take_number(struct walk *w, const struct shape *shape, struct cursor *c)
{
    const struct layout *layout = shape->layout;
    const hgum_error code = layout->kind == LAYOUT_REGION ? HGUM_E_LENGTH : HGUM_E_COUNT;
    const int64_t plus = layout->plus + layout->nul, bound = (int64_t)shape_bound(shape);
    const struct signal *number = look_at_number(w, layout, c);
    struct flow *f = w->flow;

    if (plus > 0)
        walk_fault(w, c, flow_not(f, flow_above(f, number, (uint64_t)plus - 1)), code);
    walk_fault(w, c,
               bound + plus < 0 ? flow_constant(f, 1, 1) : flow_above(f, number, (uint64_t)(bound + plus)),
               code);
    walk_advance(w, c, bytes_of(layout->number_bytes));
    return meaning_of(f, number, plus, (uint64_t)bound);
}

struct place parse_size(struct flow *f, const struct ruler *ruler, uint64_t most, const struct signal *bytes)
{
    const struct layout *layout = ruler->measured;
    const struct signal *number =
        in_order(f, layout, flow_slice(f, bytes, (unsigned)(8 * ruler->offset), 8 * layout->number_bytes));
    /* Whatever these bits hold, no sum below may wrap round. */
    const uint64_t bound = (1ULL << bits_for(most + layout->nul)) - 1;
    struct place size = meaning_of(f, number, layout->plus, bound);

    if (size.moving)
        size.moving = flow_op(f, "any", size.moving->bits, 0, "$0", SIGNALS(size.moving));
    if (layout->element)
        size = place_times(f, place_value(f, size), layout->element->size);
    size = place_sum(f, size, place_padding(f, bytes_of(0), size, layout->round));
    return place_sum(f, size, bytes_of(ruler->fixed));
}

/* `count` is NULL for a lone value. */
static void give_values(struct walk *w, const struct slot *slot, const struct cursor *c,
                        const struct layout *layout, const struct signal *count)
{
    const struct signal *bytes = look(w, c, slot->bits / 8);
    const struct signal *used = count ? flow_masked(w->flow, bytes, layout->size, count) : bytes;

    give(w, slot, c, used);
    /* A bool's check counts on zeros in the other lanes. */
    for (enum flaw flaw = 0; flaw < FLAW_KINDS; flaw++)
        walk_check(w, c, layout, flaw == FLAW_BOOL ? used : bytes, count, flaw);
}

static void parse_fixed(struct walk *w, const struct shape *shape, struct cursor *c)
{
    give_values(w, shape->data, c, shape->layout, NULL);
    walk_advance(w, c, bytes_of(shape->layout->size));
}

/* The elements in `bytes`. A part of one is a fault. */
static const struct signal *count_in(struct walk *w, const struct cursor *c, const struct signal *bytes,
                                     uint64_t size)
{
    struct flow *f = w->flow;
    const unsigned cost = (size & (size - 1)) == 0 ? 0 : STAGE_LEVELS;

    if (size == 1)
        return bytes;
    if (size > bytes->most) {
        walk_fault(w, c, flow_above(f, bytes, 0), shortage(c));
        return flow_constant(f, 1, 0);
    }

    const struct signal *const *inputs = SIGNALS(bytes, flow_constant(f, bytes->bits, size));
    walk_fault(w, c, flow_above(f, flow_op(f, "surplus", bytes->bits, cost, "$0 % $1", inputs), 0),
               shortage(c));
    return flow_at_most(f, flow_op(f, "count", bytes->bits, cost, "$0 / $1", inputs), bytes->most / size);
}

static const struct signal *count_to_end(struct walk *w, const struct shape *shape, struct cursor *c)
{
    struct flow *f = w->flow;
    const uint64_t most = shape->lanes * shape->layout->element->size;
    const struct place limit = limit_of(w, c);
    const struct signal *any = place_above(f, limit, c->known[AT]);
    const struct cursor full = walk_branch(w, c, any);

    require(w, c, 0);
    walk_align_elements(w, shape, c, any);
    if (shape->layout->element->align > 1)
        walk_fault(w, &full, flow_not(f, place_above(f, limit, c->known[AT])), shortage(c));

    const struct signal *bytes = place_value(f, place_between(f, c->known[AT], limit));
    walk_fault(w, c, flow_above(f, bytes, most), HGUM_E_COUNT);
    return count_in(w, c, flow_at_most(f, bytes, most), shape->layout->element->size);
}

static const struct signal *parse_elements_to_end(struct walk *w, const struct shape *shape, struct cursor *c)
{
    struct flow *f = w->flow;
    struct place count = {0};

    for (size_t i = 0; i < shape->lanes; i++) {
        const struct signal *is_there = place_above(f, limit_of(w, c), c->known[AT]);
        walk_element(w, shape, c, i, is_there);
        count = place_sum(f, count, place_at(is_there));
    }
    walk_fault(w, c, place_above(f, limit_of(w, c), c->known[AT]), HGUM_E_COUNT);
    return place_value(f, count);
}

static void parse_ending(struct walk *w, const struct layout *layout, struct cursor *c, struct place start)
{
    struct flow *f = w->flow;

    if (layout->nul) {
        add_fault(f, &w->flaws[FLAW_CONST], flow_and(f, c->active, flow_above(f, look(w, c, 1), 0)),
                  flow_constant(f, HGUM_ERROR_BITS, HGUM_E_CONSTANT));
        walk_advance(w, c, bytes_of(1));
    }
    walk_align(w, c, start, layout->round);
}

static void parse_repeat(struct walk *w, const struct shape *shape, struct cursor *c)
{
    const struct layout *layout = shape->layout, *element = layout->element;
    const bool to_end = layout->counting == COUNT_TO_END;
    struct flow *f = w->flow;
    const struct signal *count =
        place_value(f, layout->number_bytes ? take_number(w, shape, c) : bytes_of(shape->lanes));
    const struct place start = c->known[AT];

    if (to_end)
        count = (shape->data ? count_to_end : parse_elements_to_end)(w, shape, c);
    else if (shape->data && element->align > 1)
        walk_align_elements(w, shape, c, flow_above(f, count, 0));
    if (shape->data) {
        give_values(w, shape->data, c, element, count);
        walk_advance(w, c, place_times(f, count, element->size));
    }
    for (size_t i = 0; !shape->data && !to_end && i < shape->lanes; i++)
        walk_element(w, shape, c, i, flow_above(f, count, i));
    if (shape->number)
        give(w, shape->number, c, count);
    parse_ending(w, layout, c, start);
}

/* Fills in which arm the selector names, and returns that arm's position. */
static const struct signal *select_arm(struct walk *w, const struct layout *layout, const struct cursor *c,
                                       const struct signal **chosen)
{
    struct flow *f = w->flow;
    const struct signal *selector = look_at_number(w, layout, c);
    const struct signal **named = arena_alloc(f->m->arena, layout->arm_count + 1, sizeof(struct signal *));
    struct place *positions = arena_alloc(f->m->arena, layout->arm_count, sizeof *positions);
    const bool is_plain = has_plain_selectors(layout) && !layout->has_other;
    size_t other = 0;

    while (layout->has_other && !layout->arms[other].is_other)
        other++;
    if (is_plain) {
        walk_fault(w, c, flow_above(f, selector, layout->arm_count - 1), HGUM_E_SELECTOR);
        selector = flow_at_most(f, selector, layout->arm_count - 1);
    }
    for (size_t i = 0, count = 0; i < layout->arm_count; i++) {
        positions[i] = bytes_of(i ^ other);
        if (!layout->arms[i].is_other)
            chosen[i] = named[count++] = flow_is(f, selector, layout->arms[i].selector);
    }
    if (is_plain)
        return selector;

    const struct signal *unnamed = flow_not(f, flow_any(f, "named", named));
    for (size_t i = 0; i < layout->arm_count; i++)
        chosen[i] = chosen[i] ? chosen[i] : unnamed;
    if (!layout->has_other)
        walk_fault(w, c, unnamed, HGUM_E_SELECTOR);

    /* As differences from the position of "other", which so need not wait for all the comparisons. */
    const unsigned bits = selector_bits(layout);
    return flow_op(f, "position", bits, 0, arena_printf(f->m->arena, "$0:%u ^ $1", bits),
                   SIGNALS(place_value(f, place_chosen(f, chosen, positions, layout->arm_count)),
                           flow_constant(f, bits, other)));
}

static void parse_choice(struct walk *w, const struct shape *shape, struct cursor *c)
{
    const struct layout *layout = shape->layout;
    struct arena *arena = w->flow->m->arena;
    const struct signal **chosen = arena_alloc(arena, layout->arm_count, sizeof(struct signal *));
    struct cursor *ways = arena_alloc(arena, layout->arm_count, sizeof *ways);

    give(w, shape->number, c, select_arm(w, layout, c, chosen));
    for (size_t i = 0; i < layout->arm_count; i++) {
        ways[i] = walk_branch(w, c, chosen[i]);
        walk_advance(w, &ways[i], bytes_of(layout->arms[i].is_other ? 0 : layout->number_bytes));
        walk_shape(w, shape->children[i], &ways[i]);
    }
    walk_merge(w, c, chosen, ways, layout->arm_count);
}

static void parse_missing(struct walk *w, const struct shape *shape, struct cursor *c)
{
    const struct signal *is_there = place_above(w->flow, limit_of(w, c), c->known[AT]);
    struct cursor way = walk_branch(w, c, is_there);

    walk_present(w, shape, &way);
    give(w, shape->number, c,
         flow_and(w->flow, is_there, parser_of(w)->values[shape->number->index][c->instance]));
    walk_merge_if(w, c, is_there, &way);
}

static void parse_sized(struct walk *w, const struct shape *shape, struct cursor *c)
{
    struct flow *f = w->flow;
    const struct parser *p = parser_of(w);
    const struct place length = take_number(w, shape, c);
    struct cursor inside = *c;

    inside.limit = place_sum(f, c->known[AT], length);
    inside.in_length = true;
    inside.limit_has_come = !p->is_early || !shape->is_long;
    if (shape->number)
        give(w, shape->number, c, place_value(f, length));
    if (c->in_length)
        walk_fault(w, c, place_above(f, inside.limit, c->limit), HGUM_E_LENGTH);
    if (inside.limit_has_come && !(c->in_length && c->limit_has_come))
        walk_fault(w, c, p->is_short ? p->is_short : place_above(f, inside.limit, place_at(p->size)),
                   HGUM_E_TRUNCATED);
    walk_shape(w, shape->children[0], &inside);
    walk_fault(w, c, place_differs(f, inside.known[END], inside.limit), HGUM_E_LENGTH);
    memcpy(c->known, inside.known, sizeof c->known);
    if (shape->is_long)
        c->known[END] = inside.limit;
}

static void parse_region(struct walk *w, const struct shape *shape, struct cursor *c)
{
    if (shape->layout->number_bytes != 0) {
        parse_sized(w, shape, c);
        return;
    }
    walk_shape(w, shape->children[0], c);
    if (shape->layout->is_open && c->in_length) {
        walk_fault(w, c, place_above(w->flow, c->known[END], c->limit), HGUM_E_LENGTH);
        c->known[END] = c->limit;
    } else if (shape->layout->is_open) {
        c->known[OPEN] = bytes_of(1);
    }
}

static void parse_tail(struct walk *w, const struct shape *shape, struct cursor *c)
{
    const struct layout *layout = shape->layout;
    struct flow *f = w->flow;
    const struct signal *count = NULL;

    if (layout->counting != COUNT_TO_END)
        count = place_value(f, layout->number_bytes ? take_number(w, shape, c) : bytes_of(layout->bound));

    const struct signal *any = count ? flow_above(f, count, 0) : place_above(f, limit_of(w, c), c->known[AT]);
    if (shape->number)
        give(w, shape->number, c, count ? count : flow_not(f, any));
    parser_of(w)->empty[shape->tail->kind] = flow_and(f, c->active, flow_not(f, any));
    walk_tail(w, shape, c, count, any);
}

struct parser parser_new(struct flow *flow, const struct whole *whole, const struct signal *bytes,
                         const struct signal *size)
{
    struct arena *arena = flow->m->arena;
    const struct parser p = {
        .walk = {flow, parse_fixed, parse_repeat, parse_choice, parse_region, parse_tail,
                 .missing = parse_missing},
        .bytes = bytes,
        .size = size,
        .values = arena_alloc(arena, whole->slot_count, sizeof *p.values),
        .empty = arena_alloc(arena, whole->tail_count + 1, sizeof(struct signal *)),
    };

    for (size_t i = 0; i < whole->slot_count; i++)
        p.values[i] = arena_alloc(arena, whole->slots[i]->instances + 1, sizeof(struct signal *));
    return p;
}

struct cursor parse_beat(struct parser *p, const struct shape *shape, const struct signal *active)
{
    struct cursor c = {.active = active};

    walk_shape(&p->walk, shape, &c);
    return c;
}

const struct signal *parse_lanes(struct parser *p, const struct tail *tail, const struct signal *active)
{
    struct walk *w = &p->walk;
    const struct layout *element = tail->shape->layout->element;
    const struct cursor c = {.active = active, .in_length = tail->in_length};
    const struct signal *count =
        count_in(w, &c, flow_at_most(w->flow, p->size, tail->item_bytes), element->size);

    give_values(w, tail->lanes, &c, element, tail->channel->lanes > 1 ? count : NULL);
    return count;
}

void parse_values(struct parser *p, const struct whole *whole, const struct signal **values)
{
    for (size_t i = 0; i < whole->slot_count; i++)
        if (p->values[i][0])
            values[i] = flow_join(p->walk.flow, "instances", p->values[i]);
}

struct fault parse_faults(struct parser *p, struct faults flaws, bool is_final, struct fault *first_flaw)
{
    struct walk *w = &p->walk;

    for (enum flaw flaw = 0; flaw < FLAW_KINDS; flaw++)
        for (size_t i = 0; i < w->flaws[flaw].count; i++)
            add_fault(w->flow, &flaws, w->flaws[flaw].list[i].holds, w->flaws[flaw].list[i].code);
    /* No check reaches the verdict core's ready, so a few need no stage to be gathered in. */
    w->flow->is_flat |= is_final && w->faults.count + flaws.count <= FEW_FAULTS;

    const struct fault fault = first_fault(w->flow, w->faults);
    *first_flaw = first_fault(w->flow, flaws);
    return fault;
}
