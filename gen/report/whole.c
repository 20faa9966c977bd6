#include "gen/report/whole.h"

#include <inttypes.h>

#include "gen/whole/fork.h"

struct listing {
    struct arena *arena;
    const struct fork *fork; /* or NULL */
    json_t *rows;
};

static const char *cause(struct arena *arena, const struct layout *layout)
{
    if (is_small(layout))
        return arena_printf(arena, "side by side, its elements would take more than %d bytes",
                            MOST_SPREAD_BYTES);
    if (layout->counting == COUNT_FRAMES)
        return "it is a List";
    if (layout->element && !layout->element->fixed_size && !is_small(layout->element))
        return "its elements are not small";
    if (layout->element && layout->most == UINT64_MAX)
        return "it has no max";
    if (layout->most == UINT64_MAX || layout->has_frames)
        return "a part of it is not small";
    return arena_printf(arena, "it can take %" PRIu64 " bytes, and %d are the most", layout->most,
                        SMALL_BYTES);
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
    spot.path = arena_printf(arena, "%s/%s", spot.path, name);
    return spot;
}

static void add_part(const struct listing *l, const struct layout *layout, struct spot at)
{
    if (!layout)
        return;

    const bool is_too_wide = at.is_walked && is_small(layout) && !can_spread(layout);
    const bool is_leaf = (is_small(layout) || is_one_field_run(layout)) && !is_too_wide;
    if (!is_leaf && layout->kind == LAYOUT_REGION) {
        add_part(l, layout->body, at);
        return;
    }
    json_array_append_new(
        l->rows,
        json_pack("{ss ss ss*}", "path", *at.path ? at.path : "/", "takes",
                  at.is_before_fork ? "head or engine, by variant" : way_of(layout, is_leaf, at.is_walked),
                  "not_small",
                  is_small(layout) && !(is_too_wide && layout->element) ? NULL : cause(l->arena, layout)));
    if (is_leaf)
        return;
    for (size_t i = 0; i < layout->field_count; i++)
        add_part(l, layout->fields[i].layout, below(l->arena, at, layout->fields[i].member->name));
    for (size_t i = 0; i < layout->arm_count; i++) {
        const struct layout_arm *arm = &layout->arms[i];
        struct spot variant = below(l->arena, at, arm->member ? arm->member->name : "value");
        variant.is_walked = at.is_before_fork ? l->fork->is_walked[i] : at.is_walked;
        variant.is_before_fork = false;
        add_part(l, arm->body, variant);
    }
    if (layout->element && !is_one_field_run(layout->element) && !is_small(layout->element))
        add_part(l, layout->element, below(l->arena, at, "elem"));
}

json_t *describe_whole(struct arena *arena, const struct design *design)
{
    if (!design->options.whole)
        return json_object();

    const struct whole *whole = whole_plan(arena, design, design->schema->layout);
    const struct whole *forked =
        whole->obstacle ? fork_plan(arena, design, &(struct diag){.out = stderr}) : NULL;
    const struct listing l = {arena, forked ? forked->fork : NULL, json_array()};
    add_part(&l, design->schema->layout, (struct spot){"", whole->obstacle != NULL, forked != NULL});
    return json_pack(
        "{so ss*}", "parts", l.rows, "obstacle",
        whole->obstacle ? arena_printf(arena, "%s: %s", whole->obstacle_at->path, whole->obstacle) : NULL);
}
