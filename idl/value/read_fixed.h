/* Part of read_walk.h: checks a fixed-size value whose bytes are known to be there, and gives it to the sink.
 */
#ifndef IDL_VALUE_READ_FIXED_H
#define IDL_VALUE_READ_FIXED_H

#include <string.h>

#include "idl/json/number.h"
#include "idl/value/read_cursor.h"

static void open_value(const struct walk *w, const struct layout *layout)
{
    if (w->gives && sink_of(w->reading)->open)
        sink_of(w->reading)->open(w->state, layout);
}

static void next_value(const struct walk *w, const struct member *member, size_t index)
{
    if (w->gives && sink_of(w->reading)->next)
        sink_of(w->reading)->next(w->state, member, index);
}

static bool close_value(const struct walk *w, const struct layout *layout, size_t count)
{
    if (w->gives)
        sink_of(w->reading)->close(w->state, layout, count);
    return true;
}

/* Whether the bytes of a fixed-size value must be looked at, even with no sink. */
static bool needs_check(const struct walk *w, const struct layout *layout)
{
    return layout->checked || (layout->has_text && w->reading->is_text);
}

static inline bool give_text(const struct walk *w, size_t offset, size_t size, const struct value_path *path)
{
    const uint8_t *bytes = w->data + offset;
    /* A count that claims too much outranks bytes which only the caller minds. */
    if (w->checks && w->reading->is_text && !w->excess.cause && !w->reading->is_text(bytes, size))
        return fault(w, HGUM_E_RANGE, offset, path,
                     "this string is not UTF-8; for raw bytes, use u8 elements");
    if (w->gives)
        sink_of(w->reading)->text(w->state, bytes, size);
    return true;
}

static bool refuse_constant(const struct walk *w, const struct type *type, const uint8_t *bytes,
                            size_t offset, const struct value_path *path)
{
    struct arena_stream text;
    integer_print(arena_stream_open(&text), type->constant, type->size, type->elem->kind == TYPE_INT);
    fputs(", not ", text.file);
    integer_print(text.file, bytes, type->size, type->elem->kind == TYPE_INT);
    return fault(w, HGUM_E_CONSTANT, offset, path, "this Const must be %s",
                 arena_stream_close(arena_of(w), &text));
}

static bool read_leaf(struct walk *w, const struct layout *leaf, const uint8_t *bytes, size_t offset,
                      const struct value_path *path)
{
    const struct type *type = leaf->type;
    const struct member *name = NULL;
    size_t size = leaf->size;
    if (w->is_cut)
        return true;
    switch (type->kind) {
    case TYPE_PAD:
        return true;
    case TYPE_CONST:
        return memcmp(bytes, type->constant, size) == 0 || refuse_constant(w, type, bytes, offset, path);
    case TYPE_TEXT:
        while (size > 0 && bytes[size - 1] == (uint8_t)type->filling)
            size--;
        return give_text(w, offset, size, path);
    case TYPE_BOOL:
        if (*bytes > 1)
            return fault(w, HGUM_E_BOOL, offset, path, "a bool is 0 or 1, not %u", *bytes);
        break;
    case TYPE_ENUM:
        name = type_numbered(type, load_number(bytes, size));
        if (!name)
            return fault(w, HGUM_E_ENUM, offset, path, "the enum %s has no value %s", type->place,
                         type_enum_text(arena_of(w), type, load_number(bytes, size)));
        break;
    default:
        break;
    }
    if (w->gives)
        sink_of(w->reading)->leaf(w->state, leaf, bytes, name);
    return true;
}

/* Apart, so that its buffer is in no frame of the recursion. */
__attribute__((noinline)) static bool read_big_endian(struct walk *w, const struct layout *leaf,
                                                      size_t offset, const struct value_path *path)
{
    uint8_t bytes[SCHEMA_MAX_INTEGER];
    wire_order(leaf, memcpy(bytes, w->data + offset, leaf->size), leaf->size);
    return read_leaf(w, leaf, bytes, offset, path);
}

static bool read_bits(const struct walk *w, const struct layout *layout, const uint8_t *whole)
{
    open_value(w, layout);
    for (size_t i = 0; w->gives && i < layout->field_count; i++) {
        const struct layout_field *field = &layout->fields[i];
        const unsigned width = field->layout->bits;
        uint8_t bytes[sizeof(uint64_t) + 1] = {0};
        for (size_t n = 0, at = field->offset / 8; 8 * at < field->offset + width; n++, at++)
            bytes[n] = whole[layout->big_endian ? layout->size - 1 - at : at];
        const uint64_t bits = hgum_load_bits(bytes, field->offset % 8, width);
        hgum_store_u64(bytes, field->member->is_signed ? (uint64_t)hgum_sign_extend(bits, width) : bits);
        next_value(w, field->member, i);
        sink_of(w->reading)->leaf(w->state, field->layout, bytes, NULL);
    }
    return close_value(w, layout, 0);
}

/* The functions named visit_ are for fixed-size values whose bytes have been taken, and lie at `offset`. */
static bool visit_parts(struct walk *w, const struct layout *layout, size_t offset,
                        const struct value_path *path);

static inline bool visit_value(struct walk *w, const struct layout *layout, size_t offset,
                               const struct value_path *path)
{
    if (!w->gives)
        return !needs_check(w, layout) || visit_parts(w, layout, offset, path);
    if (!layout->is_plain_number)
        return visit_parts(w, layout, offset, path);
    sink_of(w->reading)->leaf(w->state, layout, w->data + offset, NULL);
    return true;
}

static bool visit_fields(struct walk *w, const struct layout *layout, size_t offset,
                         const struct value_path *path)
{
    struct value_path below = {.parent = path};
    size_t given = 0;
    open_value(w, layout);
    for (size_t i = 0; i < layout->field_count; i++) {
        const struct layout_field *field = &layout->fields[i];
        below.name = field->member->name;
        if (!type_has_no_value(field->layout->type))
            next_value(w, field->member, given++);
        if (!visit_value(w, field->layout, offset + field->offset, &below))
            return false;
    }
    return close_value(w, layout, 0);
}

static bool visit_elements(struct walk *w, const struct layout *repeat, size_t first, size_t count,
                           size_t offset, const struct value_path *path)
{
    const struct layout *element = repeat->element;
    const struct sink *sink = sink_of(w->reading);
    const bool gives = w->gives;
    struct value_path below = {.parent = path};
    if (gives && sink->run && sink->run(w->state, repeat, w->data + offset, count))
        w->gives = false;
    for (size_t n = 0; n < count && (w->gives || needs_check(w, element)); n++) {
        const size_t i = w->backwards && !repeat->fixed_size ? count - 1 - n : n;
        below.index = first + i;
        next_value(w, NULL, first + i);
        if (!visit_value(w, element, offset + i * element->size, &below))
            return false;
    }
    w->gives = gives;
    return true;
}

static bool visit_parts(struct walk *w, const struct layout *layout, size_t offset,
                        const struct value_path *path)
{
    const uint8_t *bytes = w->data + offset;
    switch (layout->kind) {
    case LAYOUT_STRUCT:
        return visit_fields(w, layout, offset, path);
    case LAYOUT_REPEAT:
        open_value(w, layout);
        return visit_elements(w, layout, 0, layout->bound, offset, path) &&
               close_value(w, layout, layout->bound);
    case LAYOUT_BITS:
        return read_bits(w, layout, bytes);
    default:
        return layout->big_endian ? read_big_endian(w, layout, offset, path)
                                  : read_leaf(w, layout, bytes, offset, path);
    }
}

#endif
