#include "gen/report/whole.h"

#include <inttypes.h>
#include <string.h>

#include "gen/whole/whole.h"

struct listing {
    struct arena *arena;
    const struct fork *fork;      /* or NULL */
    const struct whole *pipeline; /* or NULL */
    json_t *valids; /* behind the engine: by path, the valid of the first beat with a part of it */
    json_t *rows;
    size_t tails; /* so far */
};

struct ways find_ways(struct arena *arena, const struct design *design)
{
    struct design *whole = arena_alloc(arena, 1, sizeof *whole);

    *whole = *design;
    whole->options.whole = true;
    if (design->options.tokens.field_tokens)
        return (struct ways){0};

    const struct whole *plan = whole_plan(arena, whole, design->schema->layout);
    const struct whole *forked =
        plan->obstacle ? fork_plan(arena, whole, &(struct diag){.out = stderr}) : NULL;
    return (struct ways){plan, forked ? forked->fork : NULL};
}

bool needs_engine(const struct design *design, struct ways ways)
{
    return !ways.plan || ways.plan->obstacle ||
           !(design->options.whole || is_one_field_run(design->schema->layout));
}

/* Also for each path above it, unless that has a beat already. */
static void note_path(const struct listing *l, const char *path, const struct channel *beat)
{
    char *stem = arena_printf(l->arena, "%s", strcmp(path, "/") != 0 ? path : "");

    while (!json_object_get(l->valids, stem)) {
        json_object_set_new(l->valids, stem, json_string(beat->valid));
        if (*stem)
            *strrchr(stem, '/') = '\0';
    }
}

static void note_step(const struct listing *l, const struct channel *step, const struct channel *beat)
{
    for (const struct piece *piece = step->pieces; piece < step->pieces + step->piece_count; piece++) {
        const struct segment *segment = piece->token->segment;
        const bool is_new = piece == step->pieces || piece[-1].token->segment != segment;

        if (piece->token->kind == HGUM_VECTOR)
            note_path(l, piece->token->path, beat);
        for (size_t i = 0; is_new && i < segment->leaf_count; i++)
            note_path(l, segment->leaves[i].path, beat);
        if (segment->container)
            note_path(l, segment->path, beat);
    }
}

static void note_beats(const struct listing *l, const struct channels *all)
{
    const struct channels *steps = all->steps ? all->steps : all;

    for (size_t i = 0; i < steps->count; i++) {
        const struct channel *beat = all->steps ? steps->list[i]->beat : steps->list[i];
        if (beat && !beat->is_hidden)
            note_step(l, steps->list[i], beat);
    }
}

static const char *cause(struct arena *arena, const struct layout *layout)
{
    if (is_small(layout))
        return arena_printf(arena, "side by side, its elements would take more than %d bytes",
                            MOST_SPREAD_BYTES);
    if (layout->counting == COUNT_FRAMES)
        return "it is a List";
    if (!layout->element->fixed_size && !is_small(layout->element))
        return "its elements are not small";
    if (layout->most == UINT64_MAX)
        return "it has no max";
    return arena_printf(arena, "it can take %" PRIu64 " bytes%s, more than %d", layout->most,
                        layout->number_bytes != 0 ? " with its count" : "", SMALL_BYTES);
}

static const char *way_of(const struct layout *layout, bool is_leaf, bool is_walked)
{
    const struct layout *element = is_leaf ? NULL : layout->element;

    if (element && is_one_field_run(element))
        return is_walked ? "engine, in lanes" : "tail, in lanes";
    if (element && is_small(element))
        return is_walked ? "engine, an element a beat" : "tail, an element a beat";
    return !is_walked ? "head" : is_leaf ? "engine, in one beat" : "engine";
}

/* Where a part stands. */
struct spot {
    const char *path;
    bool is_walked;
    bool is_before_fork; /* it holds a fork's Union, or comes before that */
};

static struct spot below(struct arena *arena, struct spot spot, const char *name)
{
    spot.path = path_below(arena, spot.path, name);
    return spot;
}

/* The valid of a part's beat, or of its elements' beats. NULL if it has no port. */
static const char *valid_of(struct listing *l, struct spot at, bool has_channel)
{
    if (at.is_walked || !l->pipeline)
        return json_string_value(
            json_object_get(l->valids, has_channel ? below(l->arena, at, "elem").path : at.path));
    return (has_channel ? l->pipeline->tails[l->tails++]->channel : l->pipeline->channels->list[0])->valid;
}

static void add_part(struct listing *l, const struct layout *layout, struct spot at)
{
    if (!layout || layout->most == 0)
        return;

    const bool is_too_wide = at.is_walked && is_small(layout) && !can_spread(layout);
    const bool is_leaf = (is_small(layout) || is_one_field_run(layout)) && !is_too_wide;
    const bool has_channel = !is_leaf && layout->element;
    if (!is_leaf && layout->kind == LAYOUT_REGION) {
        add_part(l, layout->body, at);
        return;
    }
    json_array_append_new(
        l->rows,
        json_pack("{ss ss ss* ss*}", "path", *at.path ? at.path : "/", "takes",
                  at.is_before_fork ? "head or engine, by variant" : way_of(layout, is_leaf, at.is_walked),
                  "valid", is_leaf || layout->kind != LAYOUT_STRUCT ? valid_of(l, at, has_channel) : NULL,
                  "not_small", has_channel ? cause(l->arena, layout) : NULL));
    if (is_leaf)
        return;
    for (size_t i = 0; i < layout->field_count; i++)
        add_part(l, layout->fields[i].layout, below(l->arena, at, layout->fields[i].member->name));
    for (size_t i = 0; i < layout->arm_count; i++) {
        const struct layout_arm *arm = &layout->arms[i];
        struct spot variant = below(l->arena, at, arm->member ? arm->member->name : "elem");
        variant.is_walked = at.is_before_fork ? l->fork->is_walked[i] : at.is_walked;
        variant.is_before_fork = false;
        add_part(l, arm->body, variant);
    }
    if (layout->element && !is_one_field_run(layout->element) && !is_small(layout->element))
        add_part(l, layout->element, below(l->arena, at, "elem"));
}

json_t *describe_whole(struct arena *arena, const struct design *design, struct ways ways)
{
    if (!design->options.whole)
        return json_object();

    struct diag diag = {.out = stderr};
    const struct whole *ports = whole_ports(arena, design, &diag);
    const struct channels *walked = ports || diag.errors != 0 ? NULL : channels_build(arena, design, &diag);
    if (!ports && !walked)
        return json_object();

    const struct whole *plan = ways.plan;
    const struct fork *fork = ports ? ports->fork : NULL;
    struct listing l = {arena, fork, fork ? fork->pipeline : ports, json_object(), json_array(), 0};
    if (plan->obstacle)
        note_beats(&l, fork ? fork->sides[BY_ENGINE] : walked);
    add_part(&l, design->schema->layout, (struct spot){"", plan->obstacle != NULL, fork != NULL});
    json_decref(l.valids);
    return json_pack("{so ss*}", "parts", l.rows, "obstacle",
                     plan->obstacle ? arena_printf(arena, "%s: %s", plan->obstacle_at->path, plan->obstacle)
                                    : NULL);
}
