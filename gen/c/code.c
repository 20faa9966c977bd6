#include "gen/c/code.h"

#include <string.h>

#include "base/text.h"
#include "hgum_bytes.h"

#define COLUMNS 110
#define INDENT 4

/* A type is forced inline if all its copies are no larger than this. That keeps the object's size in step
 * with the number of types. */
#define MOST_INLINED_NODES 512
#define MOST_INLINED_STEPS 16
/* An iterator inlines a scan at each level, so a reader's size goes with the square of this. */
#define MOST_INLINED_DEPTH 5
#define MOST_UNROLLED_NODES 5

/* Where to fold a line that is longer than `room`: after its last comma or logical operator that fits. */
static size_t fold_point(const char *start, size_t length, size_t room)
{
    if (length <= room)
        return length;
    size_t comma = length;
    for (size_t at = room; at > 2; at--) {
        if (starts_with(start + at - 2, "&& ") || starts_with(start + at - 2, "|| "))
            return at;
        if (comma == length && starts_with(start + at - 1, ", "))
            comma = at;
    }
    return comma;
}

/* line() would format each line a second time, which is a third of the work on a large schema. */
static void print_folded(struct codec *c, char *start, size_t length)
{
    for (unsigned depth = length ? c->depth : 0;; depth = c->depth + 2) {
        size_t kept = fold_point(start, length, depth * INDENT < COLUMNS ? COLUMNS - depth * INDENT : length);
        start[kept] = '\0';
        for (unsigned i = 0; i < depth; i++)
            verbatim(c->w, "    ");
        verbatim(c->w, start);
        blank(c->w);
        if (kept == length)
            return;
        start += kept + 1;
        length -= kept + 1;
    }
}

static void print_line(struct codec *c, char *start, size_t length)
{
    bool is_label = starts_with(start, "case ") || starts_with(start, "default:");
    if (*start == '}' || is_label) {
        outdent(c->w);
        c->depth--;
    }
    print_folded(c, start, length);
    if (is_label || (length > 0 && start[length - 1] == '{')) {
        indent(c->w);
        c->depth++;
    }
}

void code(struct codec *c, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *lines = arena_vprintf(c->arena, format, args);
    va_end(args);

    for (bool more = true; more;) {
        size_t length = strcspn(lines, "\n");
        more = lines[length] != '\0';
        print_line(c, lines, length);
        lines += length + 1;
    }
}

void code_try(struct codec *c, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *call = arena_vprintf(c->arena, format, args);
    va_end(args);
    code(c, "if (!%s)\n    return false;", call);
}

const char *text(struct codec *c, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *result = arena_vprintf(c->arena, format, args);
    va_end(args);
    return result;
}

const char *linkage(const struct shape *shape)
{
    const size_t copies = shape->uses ? shape->uses : 1;
    const bool force = shape->nodes * copies <= MOST_INLINED_NODES && shape->depth <= MOST_INLINED_DEPTH &&
                       (shape->steps * copies <= MOST_INLINED_STEPS || shape->steps == 1);
    return force ? "HGUM_INLINE" : "static inline";
}

const char *integer_type(struct codec *c, uint64_t bits, bool is_signed)
{
    return text(c, "%sint%u_t", is_signed ? "" : "u", integer_width(bits));
}

static bool is_signed(const struct shape *shape)
{
    return shape->type->kind == TYPE_INT || shape->type->is_signed;
}

const char *order_word(const struct shape *shape)
{
    return shape->big_endian && shape->size > 1 ? "be" : "";
}

const char *number_of(struct codec *c, const struct shape *shape)
{
    return text(c, "HGUM_U%u%s", 8 * shape->layout->number_bytes, shape->big_endian ? "BE" : "");
}

const char *scalar_word(struct codec *c, const struct shape *shape)
{
    if (shape->type->kind == TYPE_BOOL)
        return "bool";
    const char *letter = is_signed(shape) ? "i" : shape->type->kind == TYPE_FLOAT ? "f" : "u";
    return text(c, "%s%" PRIu64, letter, 8 * shape->size);
}

const char *builtin_type(struct codec *c, const struct shape *shape)
{
    if (shape->layout->is_text)
        return "hgum_string";
    if (shape->type->kind == TYPE_BOOL)
        return "bool";
    if (shape->type->kind == TYPE_FLOAT)
        return shape->size == sizeof(float) ? "float" : "double";
    if (shape->size == sizeof(hgum_u128))
        return text(c, "hgum_%s", scalar_word(c, shape));
    return integer_type(c, 8 * shape->size, is_signed(shape));
}

const char *text_size_type(const struct shape *shape)
{
    return shape->size <= UINT8_MAX ? "uint8_t" : "uint16_t";
}

const char *bound_of(struct codec *c, const struct shape *shape)
{
    const uint32_t bound = shape->layout->bound;
    if (shape->length == HGUM_UNBOUNDED && shape->counting == COUNT_FRAMES)
        return "HGUM_UNBOUNDED";
    return bound == HGUM_COUNT_MAX ? "HGUM_COUNT_MAX"
           : bound == UINT32_MAX   ? "UINT32_MAX"
                                   : text(c, "%" PRIu32, bound);
}

const char *plus(struct codec *c, const char *pointer, uint64_t offset)
{
    return offset ? text(c, "%s + %" PRIu64, pointer, offset) : pointer;
}

const char *times(struct codec *c, const char *count, uint64_t size)
{
    return size == 1 ? count : text(c, "%s * %" PRIu64, count, size);
}

const char *value_parameter(struct codec *c, const struct shape *shape)
{
    if (shape_is_items(shape))
        return text(c, "%s *items", shape->form->elem->c_type);
    return text(c, "%s *value", shape->c_type);
}

const char *own_value(const struct shape *shape)
{
    return shape_is_items(shape) ? "items" : "*value";
}

const char *member_of(struct codec *c, const char *lvalue, const char *member)
{
    return *lvalue == '*' ? text(c, "%s->%s", lvalue + 1, member) : text(c, "%s.%s", lvalue, member);
}

const char *as_item(struct codec *c, const struct shape *shape, const char *lvalue)
{
    return shape_is_items(shape) ? member_of(c, lvalue, "items") : lvalue;
}

const char *as_member(struct codec *c, const struct shape *shape, const char *lvalue)
{
    return shape_is_bare(shape) ? lvalue : as_item(c, shape, lvalue);
}

const char *as_field(struct codec *c, const struct field *field)
{
    return as_member(c, field->shape, text(c, "value->%s", field->path));
}

const char *address_of(struct codec *c, const struct shape *shape, const char *lvalue)
{
    if (shape_is_items(shape))
        return lvalue;
    return *lvalue == '*' ? lvalue + 1 : text(c, "&%s", lvalue);
}

const char *load_uint(struct codec *c, const char *bytes, uint64_t size, bool big_endian)
{
    return text(c, "hgum_load_uint%s(%s, %" PRIu64 ")", big_endian ? "_be" : "", bytes, size);
}

const char *store_uint(struct codec *c, const char *bytes, const char *value, uint64_t size, bool big_endian)
{
    return text(c, "hgum_store_uint%s(%s, %s, %" PRIu64 ")", big_endian ? "_be" : "", bytes, value, size);
}

bool next_piece(struct codec *c, const struct field *constant, struct piece *piece)
{
    const struct type *type = constant->shape->type;
    const uint64_t left = type->size - piece->done;

    piece->size = left < sizeof(uint64_t) ? left : sizeof(uint64_t);
    piece->offset = constant->offset + (type->big_endian ? left - piece->size : piece->done);
    piece->value =
        text(c, "0x%" PRIX64 "U", hgum_load_uint(type->constant + piece->done, (unsigned)piece->size));
    piece->done += piece->size;
    return left != 0;
}

const char *read_at(struct codec *c, const struct shape *shape, const char *bytes)
{
    if (shape_is_odd(shape)) {
        const char *bits = load_uint(c, bytes, shape->size, shape->big_endian);
        return is_signed(shape)
                   ? text(c, "(%s)hgum_sign_extend(%s, %" PRIu64 ")", shape->c_type, bits, 8 * shape->size)
                   : text(c, "(%s)%s", shape->c_type, bits);
    }
    if (shape_is_text(shape))
        return text(c, "hgum_read_text(%s, %" PRIu64 ", 0x%02X)", bytes, shape->size, shape->type->filling);
    if (shape->kind == LAYOUT_LEAF)
        return text(c, "hgum_load_%s%s(%s)", scalar_word(c, shape), order_word(shape), bytes);
    return text(c, "%s(%s)", shape->fn[FN_READ], bytes);
}

void code_copy_view(struct codec *c, const struct shape *shape, const char *name, const char *view)
{
    code(c, "%s %s;\n%s.count = %s;", shape->view, name, name, member_of(c, view, "count"));
    if (shape->counting == COUNT_FRAMES)
        code(c, "%s.run = %s;", name, member_of(c, view, "run"));
    code(c, "%s.rest = %s;\n%s.rest.digit_bits = 0;", name, member_of(c, view, "rest"), name);
}

const char *same_layout(struct codec *c, const struct shape *shape)
{
    return text(c, "HGUM_SAME_LAYOUT(%s, %" PRIu64 ")", shape->c_type, shape->size);
}

void code_move_whole(struct codec *c, const struct shape *shape, const char *copy,
                     void (*emit_parts)(struct codec *c, const struct shape *shape))
{
    if (shape->plain)
        code(c, "if (%s) {\n%s, sizeof *value);\n} else {", same_layout(c, shape), copy);
    emit_parts(c, shape);
    if (shape->plain)
        code(c, "}");
}

void code_each_item(struct codec *c, const struct shape *elem, const char *count, item_emitter *emit_item)
{
    code(c, "%sfor (size_t i = 0; i < %s; i++) {", elem->nodes <= MOST_UNROLLED_NODES ? "HGUM_UNROLL\n" : "",
         count);
    emit_item(c, elem, as_item(c, elem, "items[i]"), text(c, "bytes + %s", times(c, "i", elem->size)));
    code(c, "}");
}

void code_move_items(struct codec *c, const struct shape *elem, const char *count, const char *copy,
                     item_emitter *emit_item)
{
    bool always_copy = elem->plain && elem->size == 1 && shape_is_scalar(elem);
    if (elem->plain && !always_copy)
        code(c, "if (%s) {", same_layout(c, elem));
    if (elem->plain)
        code(c, "%s, %s * sizeof *items);", copy, count);
    if (always_copy)
        return;
    if (elem->plain)
        code(c, "} else {");
    code_each_item(c, elem, count, emit_item);
    if (elem->plain)
        code(c, "}");
}

void code_switch(struct codec *c, const struct shape *shape, const char *subject,
                 variant_emitter *emit_variant, const void *context)
{
    if (!shape->arms->constant) {
        code(c, "if (%s->%s) {", subject, shape->selector);
        emit_variant(c, shape->arms, context);
        code(c, "}");
        return;
    }
    code(c, "switch (%s->%s) {", subject, shape->selector);
    for (const struct field *arm = shape->arms; arm < shape->arms + shape->arm_count; arm++) {
        if (!arm->shape)
            continue;
        code(c, "case %s:", arm->constant);
        if (emit_variant(c, arm, context))
            code(c, "break;");
    }
    code(c, "default:\nbreak;\n}");
}
