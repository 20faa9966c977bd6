#include "gen/ports/labels.h"

#include <string.h>

#include "gen/text/names.h"

/* Deep paths keep their end, so that a name stays within what tools take. */
#define LONGEST_STEM 200

const char *joined(struct arena *arena, const char *outer, const char *inner)
{
    const char *name = arena_printf(arena, "%s%s%s", outer, *outer ? "_" : "", name_part(arena, inner));
    size_t length = strlen(name);
    return length > LONGEST_STEM ? name + length - LONGEST_STEM : name;
}

struct label member_label(struct arena *arena, struct label label, const struct member *member)
{
    const char *name = joined(arena, label.outer, member->name);
    return (struct label){name, name, member->doc};
}

/* A struct has no port of its own, so its doc goes before its first member's. */
struct label label_below(struct arena *arena, struct label label, const struct descent *descent)
{
    if (!descent)
        return label;
    label = label_below(arena, label, descent->outer);
    struct label inner = member_label(arena, label, descent->member);
    if (descent->is_first && label.doc)
        inner.doc = inner.doc ? arena_printf(arena, "%s\n%s", label.doc, inner.doc) : label.doc;
    return inner;
}

struct label arm_label(struct arena *arena, struct label label, const struct layout_arm *arm)
{
    return arm->member ? member_label(arena, label, arm->member)
                       : (struct label){label.outer, joined(arena, label.itself, "value"), NULL};
}

struct label element_label(struct arena *arena, struct label label, const struct layout *element,
                           bool is_data)
{
    const char *name = joined(arena, label.itself, is_data ? "data" : "elem");
    const bool keeps_outer = is_data || type_of_value(element->type)->kind == TYPE_STRUCT;

    return (struct label){keeps_outer ? label.outer : name, name, NULL};
}
