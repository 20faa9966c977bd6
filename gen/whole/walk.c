#include "gen/whole/walk.h"

void walk_advance(struct walk *w, struct cursor *c, struct place bytes)
{
    c->known[AT] = place_sum(w->flow, c->known[AT], bytes);
    c->known[END] = place_sum(w->flow, c->known[END], bytes);
}

void walk_align(struct walk *w, struct cursor *c, struct place origin, unsigned align)
{
    if (align > 1)
        walk_advance(w, c, place_padding(w->flow, origin, c->known[AT], align));
}

struct cursor walk_branch(struct walk *w, const struct cursor *c, const struct signal *condition)
{
    struct cursor way = *c;

    way.active = flow_and(w->flow, c->active, condition);
    return way;
}

void walk_merge(struct walk *w, struct cursor *c, const struct signal *const *conditions,
                const struct cursor *ways, size_t count)
{
    struct place *places = arena_alloc(w->flow->m->arena, count, sizeof *places);

    for (size_t known = 0; known < KNOWN_COUNT; known++) {
        for (size_t i = 0; i < count; i++)
            places[i] = ways[i].known[known];
        c->known[known] = place_chosen(w->flow, conditions, places, count);
    }
}

void walk_merge_if(struct walk *w, struct cursor *c, const struct signal *condition, const struct cursor *way)
{
    walk_merge(w, c, SIGNALS(condition, flow_not(w->flow, condition)), (struct cursor[]){*way, *c}, 2);
}

void walk_align_elements(struct walk *w, const struct shape *repeat, struct cursor *c,
                         const struct signal *any)
{
    struct cursor aligned = *c;

    if (repeat->layout->element->align == 1)
        return;
    walk_align(w, &aligned, c->origin, repeat->layout->element->align);
    walk_merge_if(w, c, any, &aligned);
}

void walk_element(struct walk *w, const struct shape *repeat, struct cursor *c, size_t index,
                  const struct signal *is_there)
{
    struct cursor element = walk_branch(w, c, is_there);

    element.instance = c->instance * repeat->lanes + index;
    walk_shape(w, repeat->children[0], &element);
    walk_merge_if(w, c, is_there, &element);
}

void walk_fault(struct walk *w, const struct cursor *c, const struct signal *holds, hgum_error code)
{
    add_fault(w->flow, &w->faults, flow_and(w->flow, c->active, holds),
              flow_constant(w->flow, HGUM_ERROR_BITS, code));
}

void walk_check(struct walk *w, const struct cursor *c, const struct layout *layout,
                const struct signal *bytes, const struct signal *count, enum flaw flaw)
{
    struct flow *f = w->flow;
    struct channel view = {.stem = f->topic, .lanes = count ? (unsigned)(bytes->bits / 8 / layout->size) : 0};
    size_t checked = 0;

    if (!layout->checked)
        return;
    beat_add_span(f->m->arena, &view, layout, view.lanes, (struct label){f->topic, f->topic, NULL});
    for (size_t i = 0; i < view.field_count; i++)
        checked += may_have_flaw(&view.fields[i], flaw) ? view.fields[i].items.count : 0;
    if (checked == 0)
        return;

    const unsigned cost = 2 + levels_for(checked);
    const unsigned stage = flow_stage(f, SIGNALS(bytes, count), cost);
    const struct signal *checks = flow_result(f, "checked", bytes->bits, stage);
    const char *span = checks->name, **spans = &span;
    struct module m = *f->m;
    m.spans = &spans;
    view.count = count ? flow_text(f, count, stage) : NULL;
    line(m.w, "assign %s = %s;", span, flow_text(f, bytes, stage));

    const struct signal *bad = flow_result(f, "flawed", 1, stage);
    line(m.w, "assign %s = %s;", bad->name, emit_check(&m, &view, flaw));
    if (view.lanes == 1)
        bad = flow_and(f, bad, flow_above(f, count, 0));
    add_fault(f, &w->flaws[flaw], flow_and(f, c->active, bad),
              flow_constant(f, HGUM_ERROR_BITS, flaw_code(flaw)));
}

const struct signal *in_order(struct flow *f, const struct layout *layout, const struct signal *bytes)
{
    const struct signal *reversed[sizeof(uint64_t) + 1] = {0};

    for (unsigned i = 0; i < layout->number_bytes; i++)
        reversed[i] = flow_slice(f, bytes, 8 * (layout->number_bytes - 1 - i), 8);
    return layout->big_endian ? flow_join(f, "number", reversed) : bytes;
}

/* The count tells the tail's bytes. */
static void walk_counted_run(struct walk *w, const struct layout *layout, struct cursor *c,
                             const struct signal *count, struct place start)
{
    c->known[ROOM] = place_times(w->flow, count, layout->element->size);
    c->known[END] = place_sum(w->flow, c->known[AT], c->known[ROOM]);
    if (layout->round > 1)
        c->known[END] =
            place_sum(w->flow, c->known[END], place_padding(w->flow, start, c->known[END], layout->round));
}

void walk_tail(struct walk *w, const struct shape *shape, struct cursor *c, const struct signal *count,
               const struct signal *any)
{
    const struct layout *layout = shape->layout;
    const struct place start = c->known[AT];
    const struct place most = {NULL, layout->bound * layout->element->size};
    struct flow *f = w->flow;

    walk_align_elements(w, shape, c, any);

    struct cursor full = walk_branch(w, c, any);
    full.known[KIND] = (struct place){NULL, shape->tail->kind};
    if (count && shape->tail->is_run) {
        walk_counted_run(w, layout, c, count, start);
        c->known[KIND] = place_at(flow_if(f, any, place_value(f, full.known[KIND])));
        return;
    }
    if (c->in_length) {
        walk_fault(w, &full, flow_not(f, place_above(f, c->limit, c->known[AT])), HGUM_E_LENGTH);
        c->known[ROOM] = place_between(f, c->known[AT], c->limit);
        full.known[END] = c->limit;
    } else {
        c->known[ROOM] = layout->bounded && shape->tail->is_run ? most : (struct place){0};
        full.known[OPEN] = (struct place){NULL, 1};
    }
    if (c->in_length && layout->bounded && shape->tail->is_run)
        walk_fault(w, &full, place_above(f, c->known[ROOM], most), HGUM_E_COUNT);
    if (count || (layout->bounded && !shape->tail->is_run))
        c->known[COUNT] = count ? place_at(count) : (struct place){NULL, layout->bound};
    full.known[ROOM] = c->known[ROOM];
    full.known[COUNT] = c->known[COUNT];
    walk_merge_if(w, c, any, &full);
}

void walk_present(struct walk *w, const struct shape *shape, struct cursor *c)
{
    walk_step *const steps[] = {[SHAPE_FIXED] = w->fixed,
                                [SHAPE_REPEAT] = w->repeat,
                                [SHAPE_CHOICE] = w->choice,
                                [SHAPE_REGION] = w->region,
                                [SHAPE_TAIL] = w->tail};
    const struct place origin = c->origin;

    walk_align(w, c, origin, shape->layout->align);
    if (shape->layout->is_origin)
        c->origin = c->known[AT];
    for (size_t i = 0; shape->kind == SHAPE_STRUCT && i < shape->child_count; i++)
        walk_shape(w, shape->children[i], c);
    if (shape->kind != SHAPE_STRUCT)
        steps[shape->kind](w, shape, c);
    c->origin = origin;
}

void walk_shape(struct walk *w, const struct shape *shape, struct cursor *c)
{
    const char *topic = w->flow->topic;

    if (!shape)
        return;
    w->flow->topic = shape->label.itself;
    (shape->may_be_missing && w->missing ? w->missing : walk_present)(w, shape, c);
    w->flow->topic = topic;
}
