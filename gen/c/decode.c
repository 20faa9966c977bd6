/* The calls that decode a message, and the "loads" that fill a fixed-size value from checked bytes. */
#include "gen/c/code.h"

void emit_load_at(struct codec *c, const struct shape *shape, const char *lvalue, const char *bytes)
{
    if (shape_is_value(shape))
        code(c, "%s = %s;", lvalue, read_at(c, shape, bytes));
    else
        code(c, "%s(%s, %s);", shape->fn[FN_LOAD], address_of(c, shape, lvalue), bytes);
}

void emit_load_run(struct codec *c, const struct part *run, const char *bytes)
{
    for (const struct field *field = run->fields; field < run->fields + run->count; field++)
        if (field->name)
            emit_load_at(c, field->shape, as_field(c, field), plus(c, bytes, field->offset));
}

static void emit_load_struct(struct codec *c, const struct shape *shape)
{
    if (shape_has_members(shape))
        emit_load_run(c, shape->parts, "bytes");
    else
        code(c, "(void)bytes;\nvalue->empty = 0;");
}

void emit_loader(struct codec *c, const struct shape *shape)
{
    if (!shape->fixed_size || shape_is_value(shape))
        return;
    code(c, "%s void %s(%s, const uint8_t *bytes)\n{", linkage(shape), shape->fn[FN_LOAD],
         value_parameter(c, shape));
    if (shape->kind == LAYOUT_STRUCT)
        code_move_whole(c, shape, "hgum_move(value, bytes", emit_load_struct);
    else if (shape_is_text(shape))
        code(c, "value->size = (%s)hgum_load_text(value->data, bytes, %" PRIu64 ", 0x%02X);",
             text_size_type(shape), shape->size, shape->type->filling);
    else if (shape->big_endian)
        code(c, "hgum_reverse(items, bytes, %" PRIu64 ");", shape->size);
    else
        code_move_items(c, shape->elem, bound_of(c, shape), "hgum_move(items, bytes", emit_load_at);
    code(c, "}\n");
}

void emit_memory_call(struct codec *c, const char *signature)
{
    code(c,
         "%s\n"
         "{\n"
         "if (%s || size == 0)\n"
         "    return hgum_result_of(%s ? HGUM_E_USAGE : HGUM_E_TRUNCATED, 0, 0);\n"
         "%s view;\n"
         "%s\n"
         "in.measuring = true;\n"
         "const bool scanned = %s;\n"
         "const hgum_result checked = hgum_in_close(&in, scanned, bytes, size);\n"
         "return checked.error == HGUM_OK ? hgum_memory_result(in.needed) : checked;\n"
         "}\n",
         signature, is_wrong_wire(c), is_wrong_wire(c), c->shapes.message->view, open_cursor(c),
         either_way(c, FN_SCAN, FN_SCAN_BACK, "&in, &view"));
}

static const char *wire_signature(struct codec *c, hgum_wire wire)
{
    return text(c,
                "size_t %s_decode_%s(%s_message *message, const void *bytes, size_t size, void *memory, "
                "size_t capacity)",
                c->name, wire_name(wire), c->name);
}

void emit_direct_call(struct codec *c, const char *signature)
{
    const struct shape *message = c->shapes.message;
    for (hgum_wire wire = HGUM_PREFIX; wire <= HGUM_FRAMED; wire++) {
        if (!has_own_code(c, wire))
            continue;
        code(c,
             "%s\n"
             "{\n"
             "if (HGUM_UNLIKELY(%s))\n"
             "    return SIZE_MAX;\n"
             "hgum_in in = hgum_in_open(%s, bytes, size);",
             wire_signature(c, wire),
             text(c, "(uint64_t)size %s %" PRIu64, message->fixed_size ? "!=" : "<",
                  message->size ? message->size : 1),
             wire_constant(c, wire));
        code(c, message->holds_memory
                    ? "hgum_memory blocks = hgum_memory_open(memory, capacity, bytes, size);"
                    : "(void)memory;\n(void)capacity;");
        code(c,
             "if (HGUM_UNLIKELY(!%s(&in, %s%s) || in.at != in.limit))\n"
             "    return SIZE_MAX;\n"
             "return %s;\n"
             "}\n",
             message->fn[wire == HGUM_SUFFIX ? FN_DECODE_BACK : FN_DECODE],
             address_of(c, message, as_item(c, message, "*message")),
             message->holds_memory ? ", &blocks" : "",
             message->holds_memory ? "hgum_memory_used(&blocks, memory)" : "0");
    }
    code(c, "extern inline %s;\n", signature);
}

static const char *wire_call(struct codec *c, hgum_wire wire)
{
    return text(c, "%s_decode_%s(message, bytes, size, memory, capacity)", c->name, wire_name(wire));
}

void emit_inline_direct(struct codec *c, const char *signature)
{
    comment(c->w,
            "Each gives the memory used, or SIZE_MAX. To keep track of why would slow every good message.");
    declare_by_wire(c, wire_signature);
    code(c,
         "\ninline %s\n"
         "{\n"
         "hgum_result result = {HGUM_OK, SIZE_MAX, 0};\n"
         "if (!(%s))\n"
         "    result.size = %s;\n"
         "if (HGUM_UNLIKELY(result.size == SIZE_MAX)) {\n"
         "const hgum_result why = %s_decode_memory(wire, bytes, size);\n"
         "result.error = why.error == HGUM_OK ? HGUM_E_NO_MEMORY : why.error;\n"
         "result.size = why.size;\n"
         "result.offset = why.offset;\n"
         "}\n"
         "return result;\n"
         "}\n",
         signature, is_wrong_wire(c), call_by_wire(c, wire_call), c->name);
}

static const char *view_call(struct codec *c, hgum_wire wire)
{
    return text(c, "%s_view(&view, %s, bytes, size)", c->name, wire_constant(c, wire));
}

void emit_decode_call(struct codec *c, const char *signature)
{
    code(c,
         "%s\n"
         "{\n"
         "if (%s)\n"
         "    return hgum_result_of(HGUM_E_USAGE, 0, 0);\n"
         "%s view;\n"
         "const hgum_result checked = %s;\n"
         "if (checked.error != HGUM_OK)\n"
         "    return checked;\n"
         "return %s_decode_direct(message, wire, bytes, size, memory, capacity);\n"
         "}\n",
         signature, is_wrong_wire(c), c->shapes.message->view, call_by_wire(c, view_call), c->name);
}
