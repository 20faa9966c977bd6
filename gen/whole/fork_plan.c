#include "gen/whole/fork.h"

#include <string.h>

static void *copy_of(struct arena *arena, const void *items, size_t count, size_t size)
{
    return memcpy(arena_alloc(arena, count, size), items, count * size);
}

/* The choice that ends the message, if only fields of a head's first bytes come before it. */
static const struct layout *find_choice(const struct layout *layout, uint64_t *offset)
{
    if (layout->kind != LAYOUT_STRUCT || layout->field_count == 0)
        return layout->kind == LAYOUT_CHOICE && *offset <= SMALL_BYTES ? layout : NULL;
    for (size_t i = 0; i + 1 < layout->field_count; i++) {
        if (!is_one_field_run(layout->fields[i].layout))
            return NULL;
        *offset += layout->fields[i].layout->size;
    }
    return find_choice(layout->fields[layout->field_count - 1].layout, offset);
}

static uint32_t unused_selector(const struct layout *choice)
{
    uint32_t selector = 0;

    while (!layout_arm(choice, selector)->is_other)
        selector++;
    return selector;
}

/* The message as the pipeline sees it. Variants that never come that way keep their places, and have nothing.
 */
static const struct layout *without(struct arena *arena, const struct layout *layout, const bool *is_walked)
{
    struct layout *copy = copy_of(arena, layout, 1, sizeof *layout);

    if (layout->kind == LAYOUT_STRUCT) {
        struct layout_field *fields = copy_of(arena, layout->fields, layout->field_count, sizeof *fields);
        struct layout_field *last = &fields[layout->field_count - 1];
        last->layout = without(arena, last->layout, is_walked);
        copy->fields = fields;
        return copy;
    }

    struct layout_arm *arms = copy_of(arena, layout->arms, layout->arm_count, sizeof *arms);
    for (size_t i = 0; i < layout->arm_count; i++) {
        if (!is_walked[i])
            continue;
        copy->has_other &= !arms[i].is_other;
        arms[i] =
            (struct layout_arm){arms[i].member, arms[i].is_other ? unused_selector(layout) : arms[i].selector,
                                .size = layout->number_bytes};
    }
    copy->arms = arms;
    return copy;
}

/* Tries the pipeline on each variant alone. NULL if it can take none. */
static const bool *find_walked(struct arena *arena, const struct design *design, size_t count)
{
    bool *is_walked = arena_alloc(arena, count, sizeof *is_walked);
    bool *is_left_out = memset(arena_alloc(arena, count, sizeof *is_left_out), true, count);
    bool are_all_walked = true;

    for (size_t i = 0; i < count; i++) {
        struct arena *scratch = arena_new();
        is_left_out[i] = false;
        is_walked[i] =
            whole_plan(scratch, design, without(scratch, design->schema->layout, is_left_out))->obstacle !=
            NULL;
        is_left_out[i] = true;
        are_all_walked &= is_walked[i];
        arena_free(scratch);
    }
    return are_all_walked ? NULL : is_walked;
}

static size_t count_shared(const struct channel *first)
{
    size_t count = 1;

    for (const struct field *field = first->fields; field->role != FIELD_UNTIED; field++)
        count += field->name != NULL;
    return count;
}

static void add_fields(struct arena *arena, struct channel *to, const struct channel *from, size_t first)
{
    for (size_t i = first; i < from->field_count; i++) {
        if (!from->fields[i].name)
            continue;
        to->fields = arena_grow(arena, to->fields, to->field_count, sizeof *to->fields);
        to->fields[to->field_count++] = from->fields[i];
    }
}

/* All but the first channel belong to one side, and so stand in both lists as they are. */
static void add_side(struct channels *all, const struct channels *side)
{
    for (size_t i = 1; i < side->count; i++) {
        all->list = arena_grow(all->arena, all->list, all->count, sizeof(struct channel *));
        all->list[all->count++] = side->list[i];
    }
    for (size_t i = 0; i < side->part_count; i++) {
        all->parts = arena_grow(all->arena, all->parts, all->part_count, sizeof(struct part *));
        all->parts[all->part_count++] = side->parts[i];
    }
}

/* The side's ports after the shared ones are those from `own` on. */
static void lend_names(const struct channels *all, struct channels *side, size_t shared, size_t own)
{
    const struct channel *first = all->list[0];
    struct channel *twin = side->list[0];
    size_t count = 0;

    for (struct field *field = twin->fields; field < twin->fields + twin->field_count; field++)
        if (field->name)
            field->name = first->fields[count < shared ? count++ : own++].name;
    twin->stem = first->stem;
    twin->valid = first->valid;
    twin->ready = first->ready;
    side->scope = all->scope;
    side->folded = all->folded;
    side->has_twins = all->has_twins;
}

static struct channels *join_sides(struct channels *pipeline, struct channels *engine, size_t shared,
                                   struct diag *diag)
{
    struct arena *arena = engine->arena;
    struct channels *all = arena_alloc(arena, 1, sizeof *all);

    *all = (struct channels){.arena = arena, .design = engine->design};
    all->root = new_part(all);
    all->root->stem = pipeline->root->stem;

    struct channel *first = all->root->head = new_channel(all, all->root, CHANNEL_RUN);
    first->stem = pipeline->list[0]->stem;
    first->path = pipeline->list[0]->path;
    add_fields(arena, first, pipeline->list[0], 0);

    const size_t engines_own = first->field_count;
    add_fields(arena, first, engine->list[0], shared);
    add_side(all, pipeline);
    add_side(all, engine);
    name_ports(all, diag);
    lend_names(all, pipeline, shared, shared);
    lend_names(all, engine, shared, engines_own);
    name_steps(engine, diag);
    pipeline->module_suffix = "_pipeline";
    engine->module_suffix = "_engine";
    return all;
}

const struct whole *fork_plan(struct arena *arena, const struct design *design, struct diag *diag)
{
    struct fork *fork = arena_alloc(arena, 1, sizeof *fork);

    fork->choice = find_choice(design->schema->layout, &fork->selector_at);
    fork->is_walked = fork->choice ? find_walked(arena, design, fork->choice->arm_count) : NULL;
    if (!fork->is_walked)
        return NULL;

    /* Beats are made full before the two ways part. */
    struct design *repacked = copy_of(arena, design, 1, sizeof *design);
    repacked->options.partial_beats = false;
    fork->pipeline = whole_plan(arena, repacked, without(arena, design->schema->layout, fork->is_walked));
    if (fork->pipeline->obstacle)
        return NULL;

    bool *skips = arena_alloc(arena, fork->choice->arm_count, sizeof *skips);
    for (size_t i = 0; i < fork->choice->arm_count; i++)
        skips[i] = !fork->is_walked[i];

    struct channels *engine = channels_plan(arena, design, skips);
    struct whole *whole = arena_alloc(arena, 1, sizeof *whole);
    fork->sides[BY_PIPELINE] = fork->pipeline->channels;
    fork->sides[BY_ENGINE] = engine;
    fork->shared_ports = count_shared(engine->list[0]);
    whole->channels = join_sides(fork->pipeline->channels, engine, fork->shared_ports, diag);
    whole->fork = fork;
    return whole;
}
