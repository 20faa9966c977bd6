#include "gen/whole/walk.h"

#include <inttypes.h>

#define FAULTS_A_STEP 4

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

void add_fault(struct flow *f, struct faults *faults, const struct signal *holds, const struct signal *code)
{
    if (is_constant(holds) && !holds->most)
        return;
    faults->list = arena_grow(f->m->arena, faults->list, faults->count, sizeof *faults->list);
    faults->list[faults->count++] = (struct fault){holds, code};
}

void walk_fault(struct walk *w, const struct cursor *c, const struct signal *holds, hgum_error code)
{
    add_fault(w->flow, &w->faults, flow_and(w->flow, c->active, holds),
              flow_constant(w->flow, HGUM_ERROR_BITS, code));
}

/* Its code counts only if it holds. */
static struct fault first_of(struct flow *f, const struct fault *faults, size_t count)
{
    const struct signal *holds[FAULTS_A_STEP + 1] = {0}, *inputs[2 * FAULTS_A_STEP + 1] = {0};
    const char *text = "";

    for (size_t i = 0; i < count; i++) {
        inputs[2 * i] = faults[i].code;
        inputs[2 * i + 1] = i + 1 < count ? faults[i].holds : NULL;
        holds[i] = faults[i].holds;
    }
    /* As masks: see flow_if. */
    for (size_t i = count; i-- != 0;)
        text = i + 1 == count
                   ? arena_printf(f->m->arena, "$%zu", 2 * i)
                   : arena_printf(f->m->arena, "{%d{$%zu}} & $%zu\n        | {%d{!$%zu}} & (%s)",
                                  HGUM_ERROR_BITS, 2 * i + 1, 2 * i, HGUM_ERROR_BITS, 2 * i + 1, text);
    if (count == 1)
        return *faults;
    return (struct fault){flow_any(f, "bad", holds), flow_op(f, "fault", HGUM_ERROR_BITS, 1, text, inputs)};
}

struct fault first_fault(struct flow *f, struct faults faults)
{
    struct fault *list = arena_alloc(f->m->arena, faults.count, sizeof *list);
    const struct signal **all = arena_alloc(f->m->arena, faults.count + 1, sizeof(struct signal *));

    if (faults.count == 0)
        return (struct fault){flow_constant(f, 1, 0), flow_constant(f, HGUM_ERROR_BITS, 0)};
    for (size_t i = 0; i < faults.count; i++)
        all[i] = faults.list[i].holds;
    while (faults.count > 1) {
        size_t count = 0;
        for (size_t i = 0; i < faults.count; i += FAULTS_A_STEP)
            list[count++] = first_of(f, faults.list + i,
                                     faults.count - i < FAULTS_A_STEP ? faults.count - i : FAULTS_A_STEP);
        faults = (struct faults){list, count};
    }

    /* Whether any holds may be known a stage before which one does. */
    const bool is_sooner = all[1] && flow_stage(f, all, any_levels(f, all)) < faults.list->holds->stage;
    return (struct fault){is_sooner ? flow_any(f, "bad", all) : faults.list->holds,
                          flow_op(f, "code", HGUM_ERROR_BITS, 0,
                                  arena_printf(f->m->arena, "{%d{$0}} & $1", HGUM_ERROR_BITS),
                                  SIGNALS(faults.list->holds, faults.list->code))};
}

void walk_check(struct walk *w, const struct cursor *c, const struct layout *layout,
                const struct signal *bytes, const struct signal *count, enum flaw flaw)
{
    static const hgum_error codes[] = {
        [FLAW_BOOL] = HGUM_E_PORT_BOOL, [FLAW_ENUM] = HGUM_E_PORT_ENUM, [FLAW_CONST] = HGUM_E_CONSTANT};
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
              flow_constant(f, HGUM_ERROR_BITS, codes[flaw]));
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
