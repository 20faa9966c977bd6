/* JSON values to and from the bytes of a wire. */
#ifndef IDL_VALUE_H
#define IDL_VALUE_H

#include <jansson.h>

#include "hgum_error.h"
#include "hgum_wire.h"
#include "idl/input.h"
#include "idl/schema.h"

/* Reports every fault of the value under the name `file`. */
bool value_encode(const struct type *type, const json_t *value, hgum_wire wire, struct bytes *out,
                  const char *file, struct diag *diag);

/* The same, for one of a file's many values: errors name its `line`, unless that is 0. */
bool value_encode_line(const struct type *type, const json_t *value, hgum_wire wire, struct bytes *out,
                       const char *file, size_t line, struct diag *diag);

/* NULL after reporting the offset, the path and the cause. */
json_t *value_decode(const struct type *type, const uint8_t *data, size_t size, hgum_wire wire,
                     const char *file, struct diag *diag);

/* A range of a message's bytes, and what the decoder made of it. */
struct span {
    size_t offset, size;
    const char *path;
    const char *meaning; /* "count 3", or a field's value */
};

struct spans {
    struct arena *arena;
    struct span *items;
    size_t count;
};

/* As value_decode, and notes each range that it reads, in the order that it does, even if it then fails. */
json_t *value_decode_spans(const struct type *type, const uint8_t *data, size_t size, hgum_wire wire,
                           const char *file, struct diag *diag, struct spans *spans);

struct random_shape {
    size_t budget; /* about the most bytes that the value may take */
    /* Container lengths, in bytes, to land on or beside, such as a frame's size. */
    const size_t *edges;
    size_t edge_count;
};

/* A valid value, with empty, one-element and bound-sized containers among its choices. */
json_t *value_random(const struct type *type, const struct random_shape *shape, uint64_t *seed);

#endif
