#include "gen/ports/joins.h"

#include "gen/ports/beat.h"
#include "gen/ports/lengths.h"

struct joiner {
    struct channels *all;
    const bool *skips;
};

/* The small repeats around a part. */
struct nest {
    size_t rows;
    const struct part *around;
};

static const struct nest outermost = {1, NULL};

static void join_parts(const struct joiner *j, struct part *part, struct channel *beat, struct nest nest);

static bool is_large_repeat(const struct part *part)
{
    return part->container && part->container->kind == LAYOUT_REPEAT && !part->is_joined;
}

static struct part *shown_part(struct channels *all, struct part *part)
{
    if (!part->shown) {
        struct part *shown = part->shown = new_part(all);
        shown->container = part->container;
        shown->stem = part->stem;
        shown->path = part->path;
        shown->doc = part->number ? NULL : part->doc;
        shown->end_token = part->end_token;
        shown->source = part;
    }
    return part->shown;
}

static bool has_value(const struct channel *step)
{
    for (size_t i = 0; i < step->field_count; i++)
        if (step->fields[i].role == FIELD_VALUE)
            return true;
    return false;
}

static struct channel *open_beat(struct channels *all, struct part *part, enum channel_kind kind,
                                 const struct channel *first)
{
    struct channel *beat = new_channel(all, part, kind);

    beat->source = first;
    beat->path = first->path;
    beat->is_hidden = true;
    return beat;
}

static struct channel *open_run(struct channels *all, const struct channel *first)
{
    struct part *from = first->part;
    struct part *part = is_large_repeat(from) ? shown_part(all, from) : new_part(all);
    struct channel *beat = part->head = open_beat(all, part, CHANNEL_RUN, first);

    part->stem = from->stem;
    if (!part->container && from->container && !has_value(first))
        beat->stem = joined(all->arena, from->stem, "start");
    return beat;
}

/* Returns the port's number, from 1, or 0 where a repeat has room for no element. */
static size_t add_port(struct arena *arena, struct channel *beat, struct field port, size_t count)
{
    if (count == 0)
        return 0;
    port.role = port.role == FIELD_NUMBER ? FIELD_UNTIED : port.role;
    port.items = (struct items){.count = count};
    beat->fields = arena_grow(arena, beat->fields, beat->field_count, sizeof port);
    beat->fields[beat->field_count++] = port;
    return beat->field_count;
}

static struct field number_port(struct arena *arena, const struct part *part)
{
    const bool is_choice = part->container->kind == LAYOUT_CHOICE;

    return (struct field){
        .role = FIELD_NUMBER,
        .name = joined(arena, part->stem, is_choice ? part->number : "length"),
        .doc = part->doc,
        .type = part->container->type,
        .bits = is_choice || !part->is_joined ? part->number_bits : bits_for(part->lanes),
        .segment = part->segment,
    };
}

static bool is_skipped(const struct joiner *j, const struct part *choice, size_t variant)
{
    return j->skips && choice == j->all->steps->root && j->skips[variant];
}

static bool is_shown(const struct joiner *j, const struct part *part, const struct field *field)
{
    for (size_t i = 0; field->role == FIELD_OTHER && i < part->body_count; i++)
        if (part->container->arms[i].is_other)
            return !is_skipped(j, part, i);
    if (field->role != FIELD_NUMBER)
        return field->name != NULL;
    return field->segment == part->segment || (field->name && !has_joined_length(j->all->arena, field));
}

static void add_step(const struct joiner *j, struct channel *beat, struct channel *step, struct nest nest)
{
    struct arena *arena = j->all->arena;
    struct part *part = step->part;
    const bool in_words = is_in_words(step);

    step->beat = beat;
    beat->is_hidden &= step->is_hidden;
    for (struct field *field = step->fields; field < step->fields + step->field_count; field++) {
        const bool is_own = field->role == FIELD_NUMBER && field->segment == part->segment;
        const size_t row = in_words ? field->items.count / step->lanes * part->lanes : field->items.count;
        struct field port = is_own ? number_port(arena, part) : *field;

        port.is_signed &= !in_words && !nest.around;
        if (is_shown(j, part, field))
            field->port = add_port(arena, beat, port, row * nest.rows);
        if (is_own)
            part->port = field->port;
    }
    if (step == part->head && part->is_joined && part->end_token)
        part->port = add_port(arena, beat, number_port(arena, part), nest.rows);
}

/* Small elements come as fixed-size ones do, in a lane. */
static void add_large_repeat(const struct joiner *j, struct part *part)
{
    struct part *shown = shown_part(j->all, part);
    const struct channel *first = first_channel(part->bodies[0]);

    if (part->elements || (is_small(part->container->element) && all_are_joined(part->segment->bodies[0]))) {
        shown->elements = open_beat(j->all, shown, CHANNEL_ELEMENTS, first);
        shown->elements->lanes = part->elements ? first->lanes : 1;
    }
    join_parts(j, part->bodies[0], shown->elements, outermost);
    shown->body_count = 1;
    shown->bodies = arena_alloc(j->all->arena, 1, sizeof(struct part *));
    shown->bodies[0] = new_part(j->all);
    shown->bodies[0]->head = first->beat;
    if (part->end_token)
        first->beat->list = shown;
}

static void join_contents(const struct joiner *j, struct part *part, struct channel *beat, struct nest nest)
{
    if (is_large_repeat(part)) {
        add_large_repeat(j, part);
        return;
    }
    if (part->container->kind == LAYOUT_REPEAT && !part->elements)
        nest = (struct nest){nest.rows * part->lanes, part};
    for (size_t i = 0; i < part->body_count; i++)
        if (!is_skipped(j, part, i))
            join_parts(j, part->bodies[i], beat, nest);
}

/* `beat` is the one that runs on into these parts, or NULL. */
static void join_parts(const struct joiner *j, struct part *part, struct channel *beat, struct nest nest)
{
    for (; part; part = part->next) {
        part->rows = nest.rows;
        part->around = nest.around;
        if (!beat && (part->head || part->is_joined))
            beat = open_run(j->all, first_channel(part));
        if (part->head)
            add_step(j, beat, part->head, nest);
        if (part->container)
            join_contents(j, part, beat, nest);
        if (!part->is_joined)
            beat = NULL;
    }
}

struct channels *join_steps(struct channels *steps, const bool *skips)
{
    struct channels *all = arena_alloc(steps->arena, 1, sizeof *all);

    *all = (struct channels){.arena = steps->arena, .design = steps->design, .steps = steps};
    for (size_t i = 0; i < steps->part_count; i++) {
        struct part *part = steps->parts[i];
        part->is_joined = !part->container || is_joined(part->segment);
        if (part->is_joined && part->container && part->container->kind == LAYOUT_REPEAT)
            part->lanes = small_lanes(part->container);
    }
    join_parts(&(struct joiner){all, skips}, steps->root, NULL, outermost);
    all->root = steps->root->shown ? steps->root->shown : first_channel(steps->root)->beat->part;
    /* A beat waits for the checks of all its steps, even those with no port. */
    for (size_t i = 0; i < steps->count; i++)
        steps->list[i]->is_hidden = steps->list[i]->beat && steps->list[i]->beat->is_hidden;
    return all;
}
