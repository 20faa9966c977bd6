/* JSON values to and from the bytes of a wire. */
#ifndef IDL_VALUE_H
#define IDL_VALUE_H

#include <jansson.h>

#include "hgum_error.h"
#include "hgum_wire.h"
#include "idl/schema.h"

/* `data` comes from malloc, and the caller frees it. */
struct bytes {
    uint8_t *data;
    size_t size;
};

/* Reports every fault of the value under the name `file`. */
bool value_encode(const struct type *type, const json_t *value, hgum_wire wire, struct bytes *out,
                  const char *file, struct diag *diag);

/* NULL after reporting the offset, the path and the cause. */
json_t *value_decode(const struct type *type, const uint8_t *data, size_t size, hgum_wire wire,
                     const char *file, struct diag *diag);

struct random_shape {
    size_t budget; /* about the most bytes that the value may take */
    /* Container lengths, in bytes, to land on or beside, such as a frame's size. */
    const size_t *edges;
    size_t edge_count;
};

/* A valid value, with empty, one-element and bound-sized containers among its choices. */
json_t *value_random(const struct type *type, const struct random_shape *shape, uint64_t *seed);

#endif
