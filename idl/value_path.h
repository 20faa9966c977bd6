/* The way down to a part of a value. It lives on the walker's stack, and costs nothing until it is printed.
 */
#ifndef IDL_VALUE_PATH_H
#define IDL_VALUE_PATH_H

#include "idl/arena.h"

/* NULL is the whole value. */
struct value_path {
    const struct value_path *parent;
    const char *name; /* or NULL for an element */
    size_t index;
};

/* "/docs/3/streams" */
static inline const char *value_path_text(struct arena *arena, const struct value_path *path)
{
    if (!path)
        return "/";
    const char *parent = path->parent ? value_path_text(arena, path->parent) : "";
    return path->name ? arena_printf(arena, "%s/%s", parent, path->name)
                      : arena_printf(arena, "%s/%zu", parent, path->index);
}

#endif
