#include "gen/report/whole.h"

#include <inttypes.h>

#include "gen/whole/plan.h"

struct listing {
    struct arena *arena;
    const struct whole *whole;
    json_t *rows;
};

static const char *cause(struct arena *arena, const struct layout *layout)
{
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

static void add_part(const struct listing *l, const struct layout *layout, const char *path)
{
    if (!layout)
        return;

    const char *shown = *path ? path : "/";
    const bool is_leaf = is_small(layout) || is_one_field_run(layout);
    if (!is_leaf && layout->kind == LAYOUT_REGION) {
        add_part(l, layout->body, path);
        return;
    }
    const bool is_walked = l->whole->obstacle != NULL;
    const char *way = is_walked ? "engine" : "head";
    if (is_leaf && is_walked)
        way = "engine, in one beat";
    if (!is_leaf && layout->element && is_one_field_run(layout->element))
        way = is_walked ? "engine, in lanes" : "tail, in lanes";
    else if (!is_leaf && layout->element && is_small(layout->element))
        way = is_walked ? "engine, an element a beat" : "tail, an element a beat";
    json_array_append_new(l->rows, json_pack("{ss ss ss*}", "path", shown, "takes", way, "not_small",
                                             is_small(layout) ? NULL : cause(l->arena, layout)));
    if (is_leaf)
        return;
    for (size_t i = 0; i < layout->field_count; i++)
        add_part(l, layout->fields[i].layout,
                 arena_printf(l->arena, "%s/%s", path, layout->fields[i].member->name));
    for (const struct layout_arm *arm = layout->arms; arm < layout->arms + layout->arm_count; arm++)
        add_part(l, arm->body,
                 arena_printf(l->arena, "%s/%s", path, arm->member ? arm->member->name : "value"));
    if (layout->element && !is_one_field_run(layout->element) && !is_small(layout->element))
        add_part(l, layout->element, arena_printf(l->arena, "%s/elem", path));
}

json_t *describe_whole(struct arena *arena, const struct design *design)
{
    if (!design->options.whole)
        return json_object();

    const struct listing l = {arena, whole_plan(arena, design, &(struct diag){.out = stderr}), json_array()};
    const struct whole *whole = l.whole;
    add_part(&l, design->schema->layout, "");
    return json_pack(
        "{so ss*}", "parts", l.rows, "obstacle",
        whole->obstacle ? arena_printf(arena, "%s: %s", whole->obstacle_at->path, whole->obstacle) : NULL);
}
