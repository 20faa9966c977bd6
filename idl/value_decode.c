/* One walk serves every wire. On suffix it eats the bytes from their end, and so meets the fields and
 * elements of a variable-size part last to first. A fixed-size part is taken whole, and always read forwards.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "hgum_bytes.h"
#include "idl/json_print.h"
#include "idl/number.h"
#include "idl/value.h"
#include "idl/value_path.h"

struct decoder {
    struct arena *arena;
    struct diag *diag;
    const char *file;
    struct spans *spans; /* or NULL */
    hgum_wire wire;
    const uint8_t *data;
    size_t start, end; /* the bytes not yet read */
    bool backwards;
    unsigned level; /* Lists around the current place */
    /* The first count that the bytes cannot meet. It is the fault if they end before another shows. */
    const char *excess_place, *excess;
};

static json_t *decode(struct decoder *d, const struct type *type, const struct value_path *path);

static const char *place_of(const struct decoder *d, size_t offset, const struct value_path *path)
{
    return arena_printf(d->arena, "byte %zu, %s", offset, value_path_text(d->arena, path));
}

static bool report_excess(const struct decoder *d)
{
    diag_error(d->diag, d->file, d->excess_place, "%s", d->excess);
    return false;
}

__attribute__((format(printf, 4, 5))) static void *
fault(const struct decoder *d, size_t offset, const struct value_path *path, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    diag_verror(d->diag, d->file, place_of(d, offset, path), format, args);
    va_end(args);
    return NULL;
}

__attribute__((format(printf, 5, 6))) static void note(const struct decoder *d, size_t offset, size_t size,
                                                       const struct value_path *path, const char *format, ...)
{
    struct spans *spans = d->spans;
    if (!spans || size == 0)
        return;
    va_list args;
    va_start(args, format);
    spans->items = arena_grow(spans->arena, spans->items, spans->count, sizeof *spans->items);
    spans->items[spans->count++] = (struct span){offset, size, value_path_text(spans->arena, path),
                                                 arena_vprintf(spans->arena, format, args)};
    va_end(args);
}

static json_t *noted(const struct decoder *d, size_t offset, size_t size, const struct value_path *path,
                     json_t *value)
{
    if (d->spans)
        note(d, offset, size, path, "%s", value ? json_excerpt(d->arena, value) : "invalid");
    return value;
}

static size_t remaining(const struct decoder *d)
{
    return d->end - d->start;
}

static bool take(struct decoder *d, size_t size, const struct value_path *path, size_t *offset)
{
    if (size > remaining(d)) {
        if (d->excess)
            return report_excess(d);
        fault(d, d->backwards ? d->end : d->start, path, "%s: this needs %zu, and %zu remain",
              hgum_error_text(HGUM_E_TRUNCATED), size, remaining(d));
        return false;
    }
    if (d->backwards)
        d->end -= size;
    else
        d->start += size;
    *offset = d->backwards ? d->end : d->start - size;
    return true;
}

static json_t *bits_to_json(const struct type *type, const uint8_t *bytes)
{
    json_t *object = allocated(json_object());
    size_t at = 0;
    for (size_t i = 0; i < type->member_count; i++) {
        const struct member *member = &type->members[i];
        uint64_t bits = hgum_load_bits(bytes, at, member->bits);
        json_object_set_new_nocheck(object, member->name,
                                    bit_field_to_json(bits, member->bits, member->is_signed));
        at += member->bits;
    }
    return object;
}

static json_t *leaf_to_json(const struct decoder *d, const struct type *type, size_t offset,
                            const struct value_path *path)
{
    const uint8_t *bytes = d->data + offset;
    switch (type->kind) {
    case TYPE_FLOAT:
        return float_to_json(bytes, type->size);
    case TYPE_BOOL:
        return *bytes <= 1 ? json_boolean(*bytes)
                           : fault(d, offset, path, "a bool is 0 or 1, not %u", *bytes);
    case TYPE_ENUM: {
        uint64_t number = hgum_load_uint(bytes, (unsigned)type->size);
        const struct member *member = type_enum_member(type, number);
        return member ? allocated(json_string_nocheck(member->name))
                      : fault(d, offset, path, "the enum %s has no value %" PRIu64, type->place, number);
    }
    case TYPE_BITS:
        return bits_to_json(type, bytes);
    default:
        return integer_to_json(bytes, type->size, type->kind == TYPE_INT);
    }
}

static json_t *decode_leaf(struct decoder *d, const struct type *type, const struct value_path *path)
{
    size_t offset = 0;
    if (!take(d, type->size, path, &offset))
        return NULL;
    return noted(d, offset, type->size, path, leaf_to_json(d, type, offset, path));
}

static json_t *drop(json_t *unfinished)
{
    json_decref(unfinished);
    return NULL;
}

static json_t *decode_struct(struct decoder *d, const struct type *type, const struct value_path *path)
{
    json_t *object = allocated(json_object());
    size_t count = type->member_count;
    /* An object keeps its keys in the order that they were first set. */
    for (size_t i = 0; d->backwards && i < count; i++)
        json_object_set_new_nocheck(object, type->members[i].name, json_null());
    for (size_t i = 0; i < count; i++) {
        const struct member *member = &type->members[d->backwards ? count - 1 - i : i];
        json_t *field = decode(d, member->type, &(struct value_path){path, member->name, 0});
        if (!field)
            return drop(object);
        json_object_set_new_nocheck(object, member->name, field);
    }
    return object;
}

/* A run of bytes is one span, not one for each. */
static bool append_bytes(struct decoder *d, size_t count, json_t *array, const struct value_path *path)
{
    size_t offset = 0;
    if (!take(d, count, path, &offset))
        return false;
    note(d, offset, count, path, "%zu byte%s", count, count == 1 ? "" : "s");
    for (size_t i = 0; !d->excess && i < count; i++)
        json_array_append_new(array, allocated(json_integer(d->data[offset + i])));
    return true;
}

static void reverse(json_t *array)
{
    for (size_t low = 0, high = json_array_size(array); low + 1 < high; low++, high--) {
        json_t *first = json_incref(json_array_get(array, low));
        json_array_set(array, low, json_array_get(array, high - 1));
        json_array_set_new(array, high - 1, first);
    }
}

static bool append_elements(struct decoder *d, const struct type *elem, size_t count, json_t *array,
                            const struct value_path *path)
{
    if (elem->kind == TYPE_UINT && elem->size == 1)
        return append_bytes(d, count, array, path);
    size_t first = json_array_size(array);
    for (size_t i = 0; i < count; i++) {
        json_t *element =
            decode(d, elem, &(struct value_path){path, NULL, d->backwards ? count - 1 - i : first + i});
        if (!element)
            return false;
        if (d->excess)
            json_decref(element);
        else
            json_array_append_new(array, element);
    }
    if (d->backwards)
        reverse(array);
    return true;
}

static json_t *decode_elements(struct decoder *d, const struct type *elem, size_t count,
                               const struct value_path *path)
{
    json_t *array = allocated(json_array());
    return append_elements(d, elem, count, array, path) ? array : drop(array);
}

/* Too many fixed-size elements fail at once. Others are walked, and not kept, since the generated C and the
 * RTL would meet a bad count or selector among them first. Each takes a byte, so the bytes bound the walk. */
static bool check_count(struct decoder *d, const struct type *type, uint64_t earlier, uint64_t count,
                        size_t offset, const struct value_path *path)
{
    if (type->bounded && earlier + count > type->max)
        return fault(d, offset, path, "count %" PRIu64 " is above the max of %" PRIu32, earlier + count,
                     type->max);
    if (count > HGUM_COUNT_MAX)
        return fault(d, offset, path,
                     "count %" PRIu64 " is all ones, which is never valid: it marks an aborted message",
                     count);
    if (count <= remaining(d) / type->elem->size)
        return true;
    if (!d->excess) {
        d->excess_place = place_of(d, offset, path);
        d->excess = arena_printf(d->arena, "count %" PRIu64 " needs more than the %zu bytes that remain",
                                 count, remaining(d));
    }
    return !type->elem->fixed_size || report_excess(d);
}

static bool take_count(struct decoder *d, const struct type *type, const struct value_path *path,
                       size_t *count)
{
    size_t offset = 0;
    if (!take(d, HGUM_COUNT_BYTES, path, &offset))
        return false;
    *count = hgum_load_u32(d->data + offset);
    note(d, offset, HGUM_COUNT_BYTES, path, "count %zu", *count);
    return check_count(d, type, 0, *count, offset, path);
}

/* The next header that is not filler. */
static bool take_header(struct decoder *d, const struct value_path *path, size_t *offset, size_t *count)
{
    while (take(d, HGUM_COUNT_BYTES, path, offset)) {
        uint32_t header = hgum_load_u32(d->data + *offset);
        unsigned level = header >> HGUM_FRAME_COUNT_BITS;
        *count = header & HGUM_FRAME_COUNT_MAX;
        if (level != HGUM_FILLER_LEVEL) {
            note(d, *offset, HGUM_COUNT_BYTES, path, "frame: level %u, count %zu", level, *count);
            return level == d->level ||
                   fault(d, *offset, path, "a frame header has level %u, not %u", level, d->level);
        }
        note(d, *offset, HGUM_COUNT_BYTES, path, "filler header: count %zu", *count);
        if (!take(d, *count, path, offset))
            break;
        note(d, *offset, *count, path, "filler");
    }
    return false;
}

static json_t *decode_frames(struct decoder *d, const struct type *type, const struct value_path *path)
{
    json_t *array = allocated(json_array());
    size_t offset = 0;
    size_t count = 0;
    while (take_header(d, path, &offset, &count) &&
           check_count(d, type, json_array_size(array), count, offset, path)) {
        if (count == 0)
            return array;
        d->level++;
        bool good = append_elements(d, type->elem, count, array, path);
        d->level--;
        if (!good)
            break;
    }
    return drop(array);
}

static json_t *decode_counted(struct decoder *d, const struct type *type, const struct value_path *path)
{
    size_t count = 0;
    return take_count(d, type, path, &count) ? decode_elements(d, type->elem, count, path) : NULL;
}

static json_t *decode_string(struct decoder *d, const struct type *type, const struct value_path *path)
{
    size_t size = 0;
    size_t offset = 0;
    if (!take_count(d, type, path, &size) || !take(d, size, path, &offset))
        return NULL;
    json_t *text = noted(d, offset, size, path, json_stringn((const char *)d->data + offset, size));
    if (!text && d->excess) /* that fault outranks bytes which only JSON minds */
        return json_null();
    return text ? text
                : fault(d, offset, path,
                        "this string is not UTF-8, so JSON cannot show it; for raw bytes, use [\"Array\", "
                        "\"u8\"]");
}

static json_t *decode_variant(struct decoder *d, const struct member *variant, const struct value_path *path)
{
    json_t *content =
        variant->type ? decode(d, variant->type, &(struct value_path){path, variant->name, 0}) : json_null();
    return content ? allocated(json_pack("{so}", variant->name, content)) : NULL;
}

static json_t *decode_selected(struct decoder *d, const struct type *type, const struct value_path *path)
{
    size_t offset = 0;
    if (!take(d, HGUM_SELECTOR_BYTES, path, &offset))
        return NULL;
    unsigned selector = d->data[offset];
    size_t choices = type->kind == TYPE_UNION ? type->member_count : 2;
    note(d, offset, HGUM_SELECTOR_BYTES, path, "selector %u", selector);
    if (selector >= choices)
        return fault(d, offset, path, "selector %u names no variant; the last is %zu", selector, choices - 1);
    if (type->kind == TYPE_UNION)
        return decode_variant(d, &type->members[selector], path);
    return selector ? decode(d, type->elem, path) : json_null();
}

static json_t *decode(struct decoder *d, const struct type *type, const struct value_path *path)
{
    if (d->backwards && type->fixed_size) {
        struct decoder part = *d;
        if (!take(d, type->size, path, &part.start))
            return NULL;
        part.backwards = false;
        return decode(&part, type, path);
    }
    switch (type->kind) {
    case TYPE_STRUCT:
        return decode_struct(d, type, path);
    case TYPE_FIXED:
        return decode_elements(d, type->elem, type->length, path);
    case TYPE_ARRAY:
        return decode_counted(d, type, path);
    case TYPE_LIST:
        return d->wire == HGUM_FRAMED ? decode_frames(d, type, path) : decode_counted(d, type, path);
    case TYPE_STRING:
        return decode_string(d, type, path);
    case TYPE_OPTIONAL:
    case TYPE_UNION:
        return decode_selected(d, type, path);
    default:
        return decode_leaf(d, type, path);
    }
}

json_t *value_decode_spans(const struct type *type, const uint8_t *data, size_t size, hgum_wire wire,
                           const char *file, struct diag *diag, struct spans *spans)
{
    struct decoder d = {
        .arena = arena_new(),
        .diag = diag,
        .file = file,
        .spans = spans,
        .wire = wire,
        .data = data,
        .end = size,
        .backwards = wire == HGUM_SUFFIX && !type->fixed_size,
    };
    json_t *value = decode(&d, type, NULL);
    if (value && remaining(&d) > 0) {
        fault(&d, d.start, NULL, "surplus bytes remain %s the message: %zu", d.backwards ? "before" : "after",
              remaining(&d));
        value = drop(value);
    }
    arena_free(d.arena);
    return value;
}

json_t *value_decode(const struct type *type, const uint8_t *data, size_t size, hgum_wire wire,
                     const char *file, struct diag *diag)
{
    return value_decode_spans(type, data, size, wire, file, diag, NULL);
}
