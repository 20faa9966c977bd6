#include "tb/bytes.h"

#include <string.h>

struct bytes bytes_copy(struct arena *arena, struct bytes bytes)
{
    const struct bytes copy = {arena_alloc(arena, bytes.size + 1, 1), bytes.size};

    if (bytes.size != 0)
        memcpy(copy.data, bytes.data, bytes.size);
    return copy;
}

bool bytes_equal(struct bytes a, struct bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}
