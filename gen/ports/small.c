#include "gen/ports/small.h"

#include "hgum_codec.h"

bool is_small(const struct layout *layout)
{
    return layout->most <= SMALL_BYTES && !layout->has_frames;
}

size_t small_lanes(const struct layout *repeat)
{
    const size_t most = SMALL_BYTES / repeat->element->size;

    return repeat->bound < most ? repeat->bound : most;
}

/* With every variant, and every element that there is room for, side by side. */
static uint64_t spread_bytes(const struct layout *layout)
{
    if (!layout || layout->fixed_size)
        return layout ? layout->size : 0;

    uint64_t bytes = 1 + spread_bytes(layout->body);
    if (layout->element)
        bytes += hgum_product(small_lanes(layout) ? small_lanes(layout) : 1, spread_bytes(layout->element));
    for (size_t i = 0; i < layout->field_count; i++)
        bytes += spread_bytes(layout->fields[i].layout);
    for (size_t i = 0; i < layout->arm_count; i++)
        bytes += spread_bytes(layout->arms[i].body);
    return bytes > MOST_SPREAD_BYTES ? MOST_SPREAD_BYTES + 1 : bytes;
}

bool can_spread(const struct layout *layout)
{
    return spread_bytes(layout) <= MOST_SPREAD_BYTES;
}

static bool is_in_small(const struct segment *segment)
{
    return segment && (is_small(segment->container) || is_in_small(segment->parent));
}

bool is_joined(const struct segment *segment)
{
    if (segment->container && segment->container->kind == LAYOUT_REPEAT)
        return is_in_small(segment) && can_spread(segment->container);
    for (size_t i = 0; i < segment->body_count; i++)
        if (!all_are_joined(segment->bodies[i]))
            return false;
    return true;
}

bool all_are_joined(const struct segment *segment)
{
    while (segment && is_joined(segment))
        segment = segment->next;
    return !segment;
}

bool has_beat_to_join(const struct schema *schema)
{
    for (size_t i = 0; i < schema->layout_count; i++) {
        const struct layout *layout = schema->layouts[i];
        if (layout->kind == LAYOUT_CHOICE || (!layout->fixed_size && is_small(layout)))
            return true;
    }
    return false;
}
