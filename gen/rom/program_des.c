/* The deserializer's program. An entry can close several levels at once, so a container's end costs no entry
 * unless it has a token or a check. */
#include "gen/rom/program.h"

#include "gen/rom/des_steps.h"
#include "gen/rom/des_tables.h"
#include "hgum_wire.h"

static struct flow add_sequence(struct program *p, const struct segment *first, struct flow flow,
                                struct scope scope);

/* Repeats */

/* One element that comes as its own tokens. Returns its first step. */
static struct step *add_element(const struct work *w, struct flow flow, struct scope inner)
{
    flow = add_sequence(w->p, w->segment->bodies[0], flow, inner);
    return des_add_padding(w, flow, w->scope.origin, w->segment->element_align).next;
}

/* The elements, counted at a new level. `*opens` becomes that level. */
static struct step *add_loop(const struct work *w, struct flow after, uint32_t *opens)
{
    const bool list = w->segment->container->counting == COUNT_FRAMES;
    struct scope inner = w->scope;

    *opens = program_use_level(w->p, inner.levels++, w->segment);
    inner.lists += list;
    inner.marks = list ? 0 : *opens;
    return add_element(w, (struct flow){after.next, after.closes | *opens}, inner);
}

static struct step *add_vector_token(const struct work *w, uint32_t lanes, struct flow flow)
{
    struct step *step = des_add_token(w, w->segment->vector, flow);

    step->entry.marks = 0;
    step->entry.lanes = (uint16_t)lanes;
    step->entry.bytes = step->entry.shown = (uint16_t)(lanes * w->segment->vector->bytes);
    return step;
}

/* A Fixed's first and last vector tokens are entries, and the first starts those between. It so costs no idle
 * cycle, and a short one needs no counter. */
static struct step *add_fixed_vectors(const struct work *w, struct flow flow)
{
    const uint32_t lanes = w->segment->vector->lanes;
    const uint32_t after_first = w->segment->container->bound - lanes;
    const uint32_t in_last = (after_first - 1) % lanes + 1;
    struct step *last = add_vector_token(w, in_last, flow);
    struct step *first = add_vector_token(w, lanes, to(last));

    last->entry.is_final = true;
    if (after_first > in_last) {
        first->entry.constant = true;
        first->entry.literal = after_first - in_last;
        des_take_vectors(w, first, HGUM_COUNTS_ELEMENTS);
    }
    return first;
}

static struct flow add_fixed(struct work *w, struct flow after)
{
    const bool has_start = start_token(w->segment) != NULL;
    uint32_t opens = 0;
    struct step *first =
        w->segment->vector != NULL ? add_fixed_vectors(w, after) : add_loop(w, after, &opens);

    if (opens == 0 && !has_start)
        return to(first);

    struct step *step = des_add_carrier(w, to(first), "open");
    step->entry.constant = true;
    step->entry.literal = w->segment->container->bound;
    step->entry.opens = opens;
    step->child = first;
    if (has_start)
        step->entry.shown = HGUM_COUNT_BYTES;
    return to(step);
}

/* On framed, a List's end reads each header after the first. It expects another frame, and so descends: to
 * the element, or after a sweep of vectors to itself. */
static void let_end_read_headers(const struct work *w, struct step *end, struct step *start)
{
    start->entry.list = end->entry.list = true;
    start->entry.depth = end->entry.depth = (uint8_t)w->scope.lists;
    start->entry.shown -= HGUM_COUNT_BYTES;
    start->entry.spends = end->entry.spends = end->entry.bounded = start->entry.bounded;
    end->entry.resumes = start->entry.bounded;
    end->entry.place = des_place(w->p, (hgum_rom_place){0, HGUM_COUNT_BYTES, false});
    end->entry.fault = HGUM_E_COUNT;
    end->entry.opens = start->entry.opens;
    end->child = w->segment->vector != NULL ? end : start->child;
    if (w->segment->vector != NULL)
        des_take_vectors(w, end, HGUM_COUNTS_ELEMENTS);
}

static bool needs_rounding(const struct segment *segment)
{
    const struct layout *repeat = segment->container;

    return repeat->nul || segment->element_align > 1 || !repeat->element->fixed_size ||
           repeat->element->size % repeat->round != 0;
}

static struct flow add_nul(const struct work *w, struct flow after)
{
    struct step *step = des_add_silent(w, after, "nul");

    des_read_number(w, step, 1, HGUM_E_CONSTANT);
    des_set_limit(w, step, 0);
    return to(step);
}

/* An Array, a string or a List. */
static struct flow add_counted(struct work *w, struct flow after)
{
    const struct segment *segment = w->segment;
    const struct layout *repeat = segment->container;
    struct step *end = repeat->counting == COUNT_FRAMES ? after.next : NULL;
    struct origin count_end = {w->scope.origins, false};

    after = des_add_padding(w, after, &count_end, needs_rounding(segment) ? repeat->round : 1);
    if (repeat->nul)
        after = add_nul(w, after);

    struct step *start = des_start_step(w, after, HGUM_E_COUNT);
    start->entry.anchors = count_end.is_used ? bit(count_end.slot) : 0;
    start->entry.not_zero = repeat->nul;
    if (repeat->bounded)
        des_set_limit(w, start, repeat->bound + repeat->nul);
    if (segment->vector != NULL) {
        des_take_vectors(w, start, repeat->nul ? HGUM_COUNTS_NUL : HGUM_COUNTS_ELEMENTS);
        start->entry.finishes = end == NULL;
        if (segment->element_align > 1)
            des_take_padding(w, start, w->scope.origin, segment->element_align);
    } else {
        struct work inside = *w;
        inside.scope.origins += count_end.is_used;
        start->entry.descends = true;
        start->child = add_loop(&inside, after, &start->entry.opens);
    }
    if (end != NULL)
        let_end_read_headers(w, end, start);
    return to(des_prepend_start(w, start));
}

static void spend_rest(const struct work *w, struct step *step, bool resumes)
{
    if (!w->segment->container->bounded)
        return;
    des_set_limit(w, step, resumes ? 0 : w->segment->container->bound);
    step->entry.fault = HGUM_E_COUNT;
    step->entry.spends = true;
    step->entry.resumes = resumes;
    step->entry.depth = (uint8_t)w->scope.lists;
}

static struct step *add_rest_vectors(const struct work *w, struct flow after)
{
    const unsigned align = w->segment->element_align;
    struct step *sweep = des_add_silent(w, after, "rest");

    des_measure_rest(w, sweep);
    des_take_vectors(w, sweep, HGUM_COUNTS_BYTES);
    spend_rest(w, sweep, true);
    if (align == 1)
        return sweep;

    /* Padding comes only if any byte is left, and an element must then follow it. */
    struct step *check = des_add_silent(w, to(sweep), "element");
    des_measure_rest(w, check);
    check->entry.not_zero = true;
    check->entry.fault = check->entry.probes ? HGUM_E_TRUNCATED : HGUM_E_LENGTH;

    struct step *padding = des_add_padding(w, to(check), w->scope.origin, align).next;
    struct step *head = des_add_silent(w, after, "more");
    des_measure_rest(w, head);
    head->entry.descends = true;
    head->child = padding;
    return head;
}

/* A Rest needs no level: each element goes back to an entry that asks whether any byte is left. */
static struct step *add_rest_loop(const struct work *w, struct flow after)
{
    struct step *head = des_new_step(w, after);
    struct scope inner = w->scope;

    inner.lists++;
    inner.marks = 0;
    des_measure_rest(w, head);
    spend_rest(w, head, true);
    head->entry.descends = true;
    head->child = add_element(w, to(head), inner);
    return des_prepend_silent(w, head, "more");
}

static struct flow add_rest(struct work *w, struct flow after)
{
    struct step *first = w->segment->vector != NULL ? add_rest_vectors(w, after) : add_rest_loop(w, after);
    struct step *start = des_add_carrier(w, to(first), "start");

    spend_rest(w, start, false);
    return to(start);
}

/* Choices */

/* NULL if the variant needs no entry. */
static struct step *add_variant(const struct work *w, size_t arm, struct flow after)
{
    const size_t steps = w->p->step_count;
    struct step *first = add_sequence(w->p, w->segment->bodies[arm], after, w->scope).next;

    return w->p->step_count > steps ? first : NULL;
}

static bool is_numbered_in_order(const struct layout *choice)
{
    for (size_t i = 0; i < choice->arm_count; i++)
        if (choice->arms[i].is_other || choice->arms[i].selector != i)
            return false;
    return true;
}

/* Variant 0 takes every selector that the map lacks: it is the "other" one, or else a fault. */
static void add_mapped_variants(const struct work *w, struct step *start, struct flow after)
{
    const struct layout *choice = w->segment->container;
    const size_t named = choice->arm_count - choice->has_other;
    size_t variant = named;

    start->entry.variants = step_add_table(w->p, start, named > 0 ? named + 1 : 2);
    for (size_t i = choice->arm_count; i-- > 0;)
        start->variants[choice->arms[i].is_other ? 0 : variant--] = add_variant(w, i, after);
    start->entry.map = des_map(w->p, choice);
    start->entry.not_zero = !choice->has_other;
}

static void add_variants(const struct work *w, struct step *start, struct flow after)
{
    const struct segment *segment = w->segment;

    w->p->rom->des.has_choices = true;
    des_set_limit(w, start, (uint32_t)segment->body_count - 1);
    /* A choice between nothing and one body needs no table. */
    if (segment->body_count == 2 && segment->bodies[0] == NULL) {
        start->child = add_variant(w, 1, after);
        start->entry.descends = start->child != NULL;
        return;
    }
    start->entry.variants = step_add_table(w->p, start, segment->body_count);
    for (size_t i = segment->body_count; i-- > 0;)
        start->variants[i] = add_variant(w, i, after);
}

static struct flow add_choice(struct work *w, struct flow after)
{
    struct step *start = des_start_step(w, after, HGUM_E_SELECTOR);

    (is_numbered_in_order(w->segment->container) ? add_variants : add_mapped_variants)(w, start, after);
    des_prepend_start(w, start);
    if (!w->segment->may_be_missing)
        return to(start);

    struct step *missing = des_add_token(w, start_token(w->segment), after);
    missing->entry.absent = true;

    struct step *head = des_add_silent(w, to(missing), "more");
    des_measure_rest(w, head);
    head->entry.descends = true;
    head->child = start;
    return to(head);
}

/* Regions */

/* Whether every way through the sequence takes all the bytes that are left. */
static bool takes_all(const struct segment *first)
{
    const struct segment *last = first != NULL ? last_segment(first) : NULL;
    const struct layout *container = last != NULL ? last->container : NULL;

    if (container == NULL || !container->runs_to_end)
        return false;
    if (container->kind == LAYOUT_REPEAT || container->is_open)
        return true;
    for (size_t i = 0; i < last->body_count; i++)
        if (!takes_all(last->bodies[i]))
            return false;
    return true;
}

static struct flow add_sized(struct work *w, struct flow after)
{
    const struct layout *region = w->segment->container;
    const unsigned slot = w->scope.lengths;
    struct work inside = *w;

    inside.scope.lengths++;
    if (!takes_all(w->segment->bodies[0])) {
        struct step *close = des_add_silent(&inside, after, "close");
        close->entry.fills = bit(slot);
        close->entry.fault = HGUM_E_LENGTH;
        after = to(close);
    }
    after = add_sequence(w->p, w->segment->bodies[0], after, inside.scope);

    struct step *start = des_start_step(w, after, HGUM_E_LENGTH);
    start->entry.begins = bit(slot);
    start->entry.literal = (uint32_t)region->plus;
    des_use_length(w->p, slot, region);
    return to(des_prepend_start(w, start));
}

/* An Open, an Aligned, or a number with padding before it. None has a token. */
static struct flow add_region(struct work *w, struct flow after)
{
    const struct layout *region = w->segment->container;
    struct origin origin = {w->scope.origins, false};
    struct scope inner = w->scope;

    if (region->is_origin) {
        inner.origin = &origin;
        inner.origins++;
    }
    if (region->is_open && !takes_all(w->segment->bodies[0])) {
        after = to(des_add_skip(w, after, 1, "surplus"));
        des_measure_rest(w, after.next);
    }
    after = add_sequence(w->p, w->segment->bodies[0], after, inner);
    if (origin.is_used) {
        after = to(des_add_carrier(w, after, "origin"));
        after.next->entry.anchors = bit(origin.slot);
    }
    return after;
}

static struct flow add_container(struct work *w, struct flow after)
{
    const struct layout *container = w->segment->container;

    if (w->segment->end != NULL)
        after = to(des_add_token(w, w->segment->end, after));
    if (container->kind == LAYOUT_CHOICE)
        return add_choice(w, after);
    if (container->kind == LAYOUT_REGION)
        return (container->number_bytes > 0 ? add_sized : add_region)(w, after);
    if (container->counting == COUNT_CONSTANT)
        return add_fixed(w, after);
    return (container->counting == COUNT_TO_END ? add_rest : add_counted)(w, after);
}

/* Returns where the sequence starts, which is `flow` if it needs no entry. */
static struct flow add_sequence(struct program *p, const struct segment *first, struct flow flow,
                                struct scope scope)
{
    for (const struct segment *segment = first != NULL ? last_segment(first) : NULL; segment != NULL;
         segment = segment->previous) {
        struct work w = {p, segment, scope, segment->token_count};

        if (segment->container != NULL)
            flow = add_container(&w, flow);
        while (w.tokens > 0)
            flow = to(des_add_token(&w, segment->tokens[--w.tokens], flow));
        flow = des_add_padding(&w, flow, scope.origin, segment->align);
    }
    return flow;
}

/* A packet has at least one byte, even where the message needs none. The engine probes only a packet that it
 * has entered, so an entry that does nothing comes first. */
static void refuse_empty_packet(struct program *p, struct flow first)
{
    static const struct segment nowhere;
    const struct work w = {p, &nowhere, {0}, 0};
    struct step *check = des_add_silent(&w, first, "element");

    check->entry.probes = check->entry.not_zero = true;
    check->entry.fault = HGUM_E_TRUNCATED;
    des_add_silent(&w, to(check), "enter");
}

void build_des_program(struct program *program)
{
    const struct scope outside = {.origin = &(struct origin){0}}; /* nothing there is aligned */
    const struct flow first = add_sequence(program, program->tree->root, (struct flow){0}, outside);

    if (program->schema->layout->size == 0)
        refuse_empty_packet(program, first);
    des_size_counters(program);
}
