/* Encoders. A "store" writes a fixed-size value into room that is known to be there; a "put" asks for room.
 */
#include "gen/c/code.h"

/* In a larger message, the tests for room are too small a part to be worth a second encoder without them. */
#define MOST_ROOMY_BYTES 1024
#define MOST_STORED_APART 16

static bool has_store_function(const struct shape *shape)
{
    return shape->fixed_size && (!shape_is_scalar(shape) || shape->refusable);
}

static const char *store_number(struct codec *c, const struct shape *shape, const char *lvalue,
                                const char *bytes)
{
    if (shape_is_odd(shape))
        return store_uint(c, bytes, text(c, "%s%s", shape->type->is_signed ? "(uint64_t)" : "", lvalue),
                          shape->size, shape->big_endian);
    return text(c, "hgum_store_%s%s(%s, %s)", scalar_word(c, shape), order_word(shape), bytes, lvalue);
}

const char *store_call(struct codec *c, const struct shape *shape, const char *out, const char *lvalue,
                       const char *bytes)
{
    if (!has_store_function(shape))
        return store_number(c, shape, lvalue, bytes);
    return text(c, "%s(%s%s, %s)", shape->fn[FN_STORE], shape->refusable ? text(c, "%s, ", out) : "", bytes,
                address_of(c, shape, lvalue));
}

static void emit_store_at(struct codec *c, const struct shape *shape, const char *lvalue, const char *bytes)
{
    if (shape->refusable)
        code_try(c, "%s", store_call(c, shape, "out", lvalue, bytes));
    else
        code(c, "%s;", store_call(c, shape, "out", lvalue, bytes));
}

static void emit_zeros(struct codec *c, uint64_t offset, uint64_t end)
{
    if (end > offset)
        code(c, "memset(%s, 0, %" PRIu64 ");", plus(c, "bytes", offset), end - offset);
}

static void emit_store_run(struct codec *c, const struct part *run)
{
    uint64_t written = 0;
    for (const struct field *field = run->fields; field < run->fields + run->count; field++) {
        if (field->shape->type->kind == TYPE_PAD)
            continue;
        emit_zeros(c, written, field->offset);
        written = field->offset + field->shape->size;
        if (field->name)
            emit_store_at(c, field->shape, as_field(c, field), plus(c, "bytes", field->offset));
        for (struct piece piece = {0}; !field->name && next_piece(c, field, &piece);)
            code(c, "%s;",
                 store_uint(c, plus(c, "bytes", piece.offset), piece.value, piece.size,
                            field->shape->big_endian));
    }
    emit_zeros(c, written, run->size);
}

static void emit_store_struct(struct codec *c, const struct shape *shape)
{
    if (!shape_has_members(shape))
        code(c, "(void)value;");
    if (shape->part_count == 0)
        code(c, "(void)bytes;");
    else
        emit_store_run(c, shape->parts);
}

static void emit_refusal(struct codec *c, const char *fits, const char *error, uint64_t offset)
{
    code(c, "if (!%s)\n    return hgum_refuse(out, %s, %s);", fits, error, plus(c, "bytes", offset));
}

/* The fields must go in from the lowest up, which for a big-endian Bits is from the last. */
static void emit_store_bits(struct codec *c, const struct shape *shape)
{
    if (shape->big_endian)
        code(c, "uint8_t whole[%" PRIu64 "] = {0};", shape->size);
    for (size_t i = 0; i < shape->field_count; i++) {
        const struct field *field = &shape->fields[shape->big_endian ? shape->field_count - 1 - i : i];
        unsigned bits = field->member->bits;
        bool is_signed = field->member->is_signed;
        if (bits != integer_width(bits))
            emit_refusal(
                c, text(c, "hgum_fits_%ssigned(value->%s, %u)", is_signed ? "" : "un", field->name, bits),
                "HGUM_E_RANGE",
                (shape->big_endian ? 8 * shape->size - field->offset - bits : field->offset) / 8);
        code(c, "hgum_store_bits(%s, %" PRIu64 ", %u, %svalue->%s);", shape->big_endian ? "whole" : "bytes",
             field->offset, bits, is_signed ? "(uint64_t)" : "", field->name);
    }
    if (shape->big_endian)
        code(c, "hgum_reverse(bytes, whole, sizeof whole);");
}

static void emit_store_leaf(struct codec *c, const struct shape *shape)
{
    if (shape_is_text(shape)) {
        /* Its `size` may have no room for a larger number. */
        code(c, "const size_t size = value->size;");
        emit_refusal(c, text(c, "(size <= %" PRIu64 ")", shape->size), "HGUM_E_COUNT", 0);
        code(c, "hgum_store_text(bytes, %" PRIu64 ", 0x%02X, value->data, size);", shape->size,
             shape->type->filling);
        return;
    }
    if (shape->type->kind == TYPE_ENUM)
        emit_refusal(c, text(c, "%s(*value)", shape->fn[FN_VALID]), "HGUM_E_ENUM", 0);
    else
        emit_refusal(c, text(c, "hgum_fits_unsigned(*value, %" PRIu64 ")", 8 * shape->size), "HGUM_E_RANGE",
                     0);
    code(c, "%s;", store_number(c, shape, "*value", "bytes"));
}

static void emit_store(struct codec *c, const struct shape *shape)
{
    code(c, "%s %s %s(%suint8_t *bytes, const %s)\n{", linkage(shape), shape->refusable ? "bool" : "void",
         shape->fn[FN_STORE], shape->refusable ? "hgum_out *out, " : "", value_parameter(c, shape));
    /* An element that is appended has often just been set, and a CPU stalls on a load that spans two stores.
     */
    if (shape->kind == LAYOUT_STRUCT && shape->appended && shape->nodes <= MOST_STORED_APART)
        emit_store_struct(c, shape);
    else if (shape->kind == LAYOUT_STRUCT)
        code_move_whole(c, shape, "hgum_move(bytes, value", emit_store_struct);
    else if (shape->counting == COUNT_CONSTANT && shape->big_endian)
        code(c, "hgum_reverse(bytes, items, %" PRIu64 ");", shape->size);
    else if (shape->counting == COUNT_CONSTANT)
        code_move_items(c, shape->elem, bound_of(c, shape), "hgum_move(bytes, items", emit_store_at);
    else if (shape->kind == LAYOUT_BITS)
        emit_store_bits(c, shape);
    else
        emit_store_leaf(c, shape);
    code(c, "%s}\n", shape->refusable ? "return true;\n" : "");
}

static void emit_alignment(struct codec *c, unsigned align)
{
    if (align > 1)
        code_try(c, "hgum_put_alignment(out, %u)", align);
}

static void emit_room(struct codec *c, unsigned align, uint64_t size)
{
    emit_alignment(c, align);
    code_try(c, "hgum_room(out, %" PRIu64 ", &bytes)", size);
}

static const char *put_call(struct codec *c, const struct shape *shape, const char *lvalue)
{
    return text(c, "%s(out, %s)", shape->fn[FN_PUT], address_of(c, shape, lvalue));
}

static void emit_put_items(struct codec *c, const struct shape *shape)
{
    const struct shape *elem = shape->elem;
    code(c, "%s bool %s(hgum_out *out, const %s *items, size_t count)\n{", linkage(shape),
         shape->fn[FN_PUT_ITEMS], elem->c_type);
    if (elem->fixed_size) {
        code(c, "uint8_t *bytes;");
        if (elem->align > 1)
            code(c, "if (count == 0)\n    return true;");
        emit_alignment(c, elem->align);
        code_try(c, "hgum_room(out, hgum_product(count, %" PRIu64 "), &bytes)", elem->size);
        code_move_items(c, elem, "count", "hgum_copy(bytes, items", emit_store_at);
    } else {
        code(c, "for (size_t i = 0; i < count; i++) {");
        code_try(c, "%s", put_call(c, elem, as_item(c, elem, "items[i]")));
        code(c, "}");
    }
    code(c, "return true;\n}\n");
}

void emit_put_part(struct codec *c, const struct part *part)
{
    if (part->is_run) {
        emit_room(c, part->align, part->size);
        emit_store_run(c, part);
    } else {
        code_try(c, "%s", put_call(c, part->fields->shape, as_field(c, part->fields)));
    }
}

static void emit_put_struct(struct codec *c, const struct shape *shape)
{
    if (!shape_has_members(shape))
        code(c, "(void)value;");
    if (shape_has_run(shape))
        code(c, "uint8_t *bytes;");
    for (size_t i = 0; i < shape->part_count; i++)
        emit_put_part(c, &shape->parts[i]);
    code(c, "return true;");
}

static void emit_put_fixed_size(struct codec *c, const struct shape *shape)
{
    code(c, "uint8_t *bytes;");
    emit_room(c, shape->align, shape->size);
    emit_store_at(c, shape, own_value(shape), "bytes");
    code(c, "return true;");
}

/* An Array, a Rest or a string. `items` is the call that writes its elements. */
static void emit_put_counted(struct codec *c, const struct shape *shape, const char *items)
{
    const struct layout *layout = shape->layout;
    if (!c->schema->one_wire) {
        code_try(c, "hgum_begin_array(out, count, %s)", bound_of(c, shape));
        code(c, "return %s && hgum_end_array(out, count);", items);
        return;
    }
    emit_alignment(c, shape->align);
    code_try(c, "hgum_allow_count(out, count, %s)", bound_of(c, shape));
    if (layout->number_bytes)
        code_try(c, "hgum_put_number(out, %s, %s)", number_of(c, shape),
                 layout->nul ? "(uint64_t)count + 1" : "count");
    if (layout->round > 1)
        code(c, "const uint8_t *start = out->at;");
    code(c, "return %s%s%s;", items, layout->nul ? " && hgum_put_number(out, HGUM_U8, 0)" : "",
         layout->round > 1 ? text(c, " && hgum_put_padding(out, start, %u)", layout->round) : "");
}

static void emit_put_repeat(struct codec *c, const struct shape *shape)
{
    const char *put_items = shape->fn[FN_PUT_ITEMS];
    if (shape->counting == COUNT_CONSTANT) {
        code(c, "return %s(out, items, %s);", put_items, bound_of(c, shape));
        return;
    }
    code(c, "const size_t count = value->%s;", shape->elem ? "count" : "size");
    if (shape->counting != COUNT_FRAMES) {
        emit_put_counted(c, shape,
                         shape->elem ? text(c, "%s(out, value->items, count)", put_items)
                                     : "hgum_put_bytes(out, value->data, count)");
        return;
    }
    code_try(c, "hgum_begin_list(out, count, %s)", bound_of(c, shape));
    code(c, "for (size_t done = 0, run; done < count; done += run) {");
    code_try(c, "hgum_begin_run(out, count - done, &run) || !%s(out, value->items + done, run)", put_items);
    code(c, "}\nreturn hgum_end_list(out, count);");
}

static bool emit_put_variant(struct codec *c, const struct field *variant, const void *context)
{
    (void)context;
    code_try(c, "%s", put_call(c, variant->shape, as_field(c, variant)));
    return true;
}

/* An "other" variant's first field is the tag, which must be no other variant's. */
static void emit_put_tag(struct codec *c, const struct shape *shape)
{
    const char *tags = "";
    const struct field *other = NULL;
    for (const struct field *arm = shape->arms; arm < shape->arms + shape->arm_count; arm++) {
        tags = text(c, "%s%s0x%" PRIX64, tags, *tags ? ", " : "",
                    arm->member->is_other ? 0 : arm->member->value);
        other = arm->member->is_other ? arm : other;
    }
    code(c, "static const %s tags[] = {%s};", integer_type(c, 8 * shape->layout->number_bytes, false), tags);
    if (other)
        code(c,
             "if (value->kind == %s) {\n"
             "if (%s(value->%s.%s) != value->kind)\n"
             "    return hgum_refuse(out, HGUM_E_SELECTOR, out->at);\n"
             "} else {",
             other->constant, shape->fn[FN_KIND], other->path, other->shape->fields->name);
    code_try(c, "hgum_put_number(out, %s, tags[value->kind])", number_of(c, shape));
    if (other)
        code(c, "}");
}

static void emit_put_choice(struct codec *c, const struct shape *shape)
{
    const char *selector = text(c, "value->%s", shape->selector);
    const size_t arms = shape->layout->arm_count;
    if (!c->schema->one_wire) {
        code_try(c, "hgum_begin_variant(out, %s, %zu)", selector, arms);
    } else {
        emit_alignment(c, shape->align);
        code_try(c, "hgum_allow_variant(out, %s, %zu)", selector, arms);
        if (shape_has_tags(shape))
            emit_put_tag(c, shape);
        else
            code_try(c, "hgum_put_number(out, HGUM_U8, %s)", selector);
    }
    code_switch(c, shape, "value", emit_put_variant, NULL);
    code(c, "return %s;", c->schema->one_wire ? "true" : text(c, "hgum_end_variant(out, %s)", selector));
}

static void emit_put_region(struct codec *c, const struct shape *shape)
{
    const struct layout *layout = shape->layout;
    const char *body = put_call(c, shape->body, own_value(shape));
    if (layout->number_bytes) {
        code(c, "uint8_t *bytes;");
        emit_room(c, shape->align, layout->number_bytes);
        code(c, "return %s && hgum_end_length(out, bytes, %s, %" PRId32 ", %s);", body, number_of(c, shape),
             layout->plus, bound_of(c, shape));
    } else if (layout->is_origin) {
        code(c, "uint8_t *const origin = out->origin;\nout->origin = out->at;");
        code_try(c, "%s", body);
        code(c, "out->origin = origin;\nreturn true;");
    } else {
        code(c, "return %s;", body);
    }
}

static void emit_put(struct codec *c, const struct shape *shape)
{
    code(c, "%s bool %s(hgum_out *out, const %s)\n{", linkage(shape), shape->fn[FN_PUT],
         value_parameter(c, shape));
    if (shape->fixed_size)
        emit_put_fixed_size(c, shape);
    else if (shape->kind == LAYOUT_STRUCT)
        emit_put_struct(c, shape);
    else if (shape->kind == LAYOUT_REPEAT)
        emit_put_repeat(c, shape);
    else if (shape->kind == LAYOUT_REGION)
        emit_put_region(c, shape);
    else
        emit_put_choice(c, shape);
    code(c, "}\n");
}

void emit_inline_store(struct codec *c, const struct shape *shape)
{
    if (has_store_function(shape) && shape->appended)
        emit_store(c, shape);
}

void emit_encoder(struct codec *c, const struct shape *shape)
{
    if (has_store_function(shape) && !shape->appended)
        emit_store(c, shape);
    if (shape_is_sequence(shape) && !shape->fixed_size)
        emit_put_items(c, shape);
    if (!shape->fixed_size || shape->alone)
        emit_put(c, shape);
}

static const char *wire_signature(struct codec *c, hgum_wire wire)
{
    return text(c, "hgum_written %s_encode_%s(const %s_message *message, void *bytes, size_t capacity)",
                c->name, wire_name(wire), c->name);
}

static void emit_wire_encoder(struct codec *c, hgum_wire wire)
{
    const struct shape *message = c->shapes.message;
    const uint64_t most = wire == HGUM_FRAMED ? message->layout->most_framed : message->layout->most;
    const char *finish = text(c, "return hgum_out_close(&out, %s(&out, %s), bytes);", message->fn[FN_PUT],
                              address_of(c, message, as_item(c, message, "*message")));
    code(c,
         "%s\n"
         "{\n"
         "hgum_out out = hgum_out_open(%s, bytes, capacity);",
         wire_signature(c, wire), wire_constant(c, wire));
    /* A Sized's contents may pass its share of `most` before its length is known to be too large. */
    if (message->fixed_size || (most <= MOST_ROOMY_BYTES && !message->layout->has_length))
        code(c, "if (!HGUM_UNLIKELY((uint64_t)capacity < %" PRIu64 ")) {\nout.roomy = true;\n%s\n}", most,
             finish);
    if (message->fixed_size)
        code(c, "return hgum_out_close(&out, hgum_refuse(&out, HGUM_E_NO_SPACE, out.at), bytes);\n}\n");
    else
        code(c,
             "if (HGUM_UNLIKELY(capacity == 0))\n"
             "    return hgum_out_close(&out, hgum_refuse(&out, HGUM_E_NO_SPACE, out.at), bytes);\n"
             "%s\n"
             "}\n",
             finish);
}

void emit_encode_call(struct codec *c, const char *signature)
{
    for (hgum_wire wire = HGUM_PREFIX; wire <= HGUM_FRAMED; wire++)
        if (has_own_code(c, wire))
            emit_wire_encoder(c, wire);
    code(c, "extern inline %s;\n", signature);
}

static const char *wire_call(struct codec *c, hgum_wire wire)
{
    return text(c, "%s_encode_%s(message, bytes, capacity)", c->name, wire_name(wire));
}

void emit_inline_encode(struct codec *c, const char *signature)
{
    declare_by_wire(c, wire_signature);
    code(c,
         "\ninline %s\n"
         "{\n"
         "hgum_result result = {HGUM_E_USAGE, 0, 0};\n"
         "if (%s)\n"
         "    return result;\n"
         "const hgum_written written = %s;\n"
         "result.error = written.error;\n"
         "if (HGUM_UNLIKELY(written.error != HGUM_OK)) {\n"
         "const hgum_result needed = written.error == HGUM_E_NO_SPACE ? %s_size(message, wire) : result;\n"
         "result.error = needed.error == HGUM_OK ? written.error : needed.error;\n"
         "result.size = needed.size;\n"
         "result.offset = written.size;\n"
         "} else {\n"
         "result.size = written.size;\n"
         "}",
         signature, is_wrong_wire(c), call_by_wire(c, wire_call), c->name);
    if (c->shapes.message->size == 0)
        code(c, "if (result.error == HGUM_OK && result.size == 0)\n    result.error = HGUM_E_TRUNCATED;");
    code(c, "return result;\n}\n");
}
