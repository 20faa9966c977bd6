#include "gen/ports/expressions.h"

#include <inttypes.h>

#define ITEMS_A_LINE 4

const char *resized(struct arena *arena, const char *port, uint64_t bits, unsigned width)
{
    if (bits == width)
        return port;
    return bits > width ? arena_printf(arena, "%s[%u:0]", port, width - 1)
                        : arena_printf(arena, "{%" PRIu64 "'d0, %s}", width - bits, port);
}

const char *literal(struct arena *arena, uint64_t value, unsigned width)
{
    return arena_printf(arena, "%u'd%" PRIu64, width, value & UINT64_MAX >> (64 - width));
}

const char *plus_constant(struct arena *arena, const char *terms, int64_t constant, unsigned width)
{
    if (!terms)
        return literal(arena, (uint64_t)constant, width);
    if (constant == 0)
        return terms;
    return arena_printf(arena, "%s %c %s", terms, constant < 0 ? '-' : '+',
                        literal(arena, constant < 0 ? -(uint64_t)constant : (uint64_t)constant, width));
}

const char *side_by_side(struct arena *arena, const char **items, size_t count)
{
    struct arena_stream text;

    if (count == 1)
        return items[0];
    arena_stream_open(&text);
    for (size_t i = 0; i < count; i++)
        fprintf(text.file, "%s%s",
                i == 0                  ? "{"
                : i % ITEMS_A_LINE == 0 ? ",\n        "
                                        : ", ",
                items[count - 1 - i]);
    fputc('}', text.file);
    return arena_stream_close(arena, &text);
}
