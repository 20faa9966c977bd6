/* The plain C types of NAME.h, and the view types of NAME_view.h. */
#include "gen/c/code.h"
#include "hgum_bytes.h"

static void emit_doc(struct codec *c, const struct field *field)
{
    if (field->member->doc)
        comment(c->w, field->member->doc);
}

/* What the C type does not show. */
static const char *remark(struct codec *c, const struct shape *shape)
{
    shape = shape->form;
    if (shape->layout->type->kind == TYPE_STRING && shape->length != HGUM_UNBOUNDED)
        return text(c, " /* at most %" PRIu64 " bytes */", shape->length);
    if (shape->layout->type->kind == TYPE_UINT && shape_is_odd(shape))
        return text(c, " /* %" PRIu64 " bits */", 8 * shape->size);
    if (shape->counting == COUNT_CONSTANT && shape->type->kind == TYPE_UINT)
        return " /* lowest byte first */";
    return "";
}

static void emit_member(struct codec *c, const struct shape *shape, const char *name)
{
    if (shape_is_bare(shape))
        code(c, "%s %s[%" PRIu64 "];%s", shape->form->elem->c_type, name, shape->form->length,
             remark(c, shape));
    else
        code(c, "%s %s;%s", shape->c_type, name, remark(c, shape));
}

static void emit_fields(struct codec *c, const struct shape *shape)
{
    for (const struct field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        const struct member *member = field->member;
        if (!field->name)
            continue;
        if (shape->layout->type->kind != TYPE_UNION)
            emit_doc(c, field);
        if (field->shape)
            emit_member(c, field->shape, field->name);
        else if (shape->kind == LAYOUT_BITS)
            code(c, "%s %s; /* %u bit%s */", integer_type(c, member->bits, member->is_signed), field->name,
                 member->bits, member->bits == 1 ? "" : "s");
    }
}

/* A Union's kind is its variant's position, whatever its tag. */
static int64_t number_in_c(const struct shape *shape, size_t i)
{
    const uint64_t bits = shape->kind == LAYOUT_CHOICE ? i : shape->fields[i].member->value;
    return shape->type->is_signed ? hgum_sign_extend(bits, 8 * (unsigned)shape->size) : (int64_t)bits;
}

/* C's enums hold no more than an int, which may have 16 bits. */
static void emit_constants(struct codec *c, const struct shape *shape)
{
    const bool is_signed = shape->type->is_signed;
    uint64_t all_bits = 0;
    for (size_t i = 0; i < shape->field_count; i++) {
        const int64_t number = number_in_c(shape, i);
        all_bits |= (uint64_t)(is_signed && number < 0 ? ~number : number);
    }
    const bool as_enum = all_bits <= INT16_MAX;
    if (as_enum)
        code(c, "enum {");
    for (size_t i = 0; i < shape->field_count; i++) {
        const struct field *field = &shape->fields[i];
        const int64_t number = number_in_c(shape, i);
        emit_doc(c, field);
        if (as_enum)
            code(c, "%s = %" PRId64 "%s", field->constant, number, i + 1 < shape->field_count ? "," : "");
        else if (is_signed && number < 0)
            code(c, "#define %s (%s)", field->constant,
                 number == INT64_MIN ? "INT64_MIN" : text(c, "%" PRId64, number));
        else
            code(c, "#define %s %" PRIu64 "%s", field->constant, (uint64_t)number,
                 all_bits > INT32_MAX && !is_signed ? "U" : "");
    }
    if (as_enum)
        code(c, "};");
}

static void emit_enum(struct codec *c, const struct shape *shape)
{
    code(c, "typedef %s %s;", builtin_type(c, shape), shape->c_type);
    emit_constants(c, shape);
    code(c, "\nstatic inline bool %s(%s value)\n{\nswitch (value) {", shape->fn[FN_VALID], shape->c_type);
    for (size_t i = 0; i < shape->field_count; i++)
        code(c, "case %s:", shape->fields[i].constant);
    code(c, "return true;\n"
            "default:\n"
            "return false;\n"
            "}\n"
            "}\n");
}

static void emit_members(struct codec *c, const struct shape *shape)
{
    switch (shape->layout->type->kind) {
    case TYPE_FIXED:
        code(c, "%s items[%" PRIu64 "];%s", shape->elem->c_type, shape->length, remark(c, shape));
        break;
    case TYPE_ARRAY:
    case TYPE_LIST:
    case TYPE_REST:
        code(c, "const %s *items;", shape->elem->c_type);
        code(c, "size_t count;%s",
             shape->length == HGUM_UNBOUNDED ? "" : text(c, " /* at most %" PRIu64 " */", shape->length));
        break;
    case TYPE_TEXT:
        code(c, "char data[%" PRIu64 " + 1]; /* decoding adds a NUL */", shape->size);
        code(c, "%s size; /* without the filling */", text_size_type(shape));
        break;
    case TYPE_OPTIONAL:
        code(c, "bool present;");
        emit_member(c, shape->elem, "value");
        break;
    case TYPE_UNION:
        code(c, "uint8_t kind;");
        if (shape->nodes > 1) {
            code(c, "union {");
            emit_fields(c, shape);
            code(c, "} as;");
        }
        break;
    default:
        emit_fields(c, shape);
        if (!shape_has_members(shape))
            code(c, "char empty; /* C has no struct without a member */");
    }
}

/* Whichever header comes first defines a struct that schemas share. */
static void emit_struct(struct codec *c, const struct shape *shape)
{
    const char *tag = shape->shared_tag;

    if (tag)
        code(c, "#ifndef HGUM_HAS_%s\n#define HGUM_HAS_%s\nstruct %s {", tag, tag, tag);
    else
        code(c, "typedef struct %s {", shape->c_type);
    emit_members(c, shape);
    if (tag)
        code(c, "};\n#endif\ntypedef struct %s %s;\n", tag, shape->c_type);
    else
        code(c, "} %s;\n", shape->c_type);
}

void emit_type(struct codec *c, const struct shape *shape)
{
    if (shape->alias)
        code(c, "typedef %s %s;\n", shape->c_type, shape->alias);
    if (shape->form != shape)
        return;
    if (shape->layout->type->kind == TYPE_ENUM) {
        emit_enum(c, shape);
    } else if (shape_is_scalar(shape) || shape->layout->type->kind == TYPE_STRING) {
        if (shape->type->name)
            code(c, "typedef %s %s;%s\n", builtin_type(c, shape), shape->c_type, remark(c, shape));
    } else if (shape->c_type) {
        if (shape->layout->type->kind == TYPE_UNION)
            emit_constants(c, shape);
        emit_struct(c, shape);
    }
}

static void emit_sequence_view(struct codec *c, const struct shape *shape)
{
    code(c, "size_t count;");
    if (shape->counting == COUNT_FRAMES)
        code(c, "size_t run; /* elements before the next frame header */");
    code(c, shape->elem->fixed_size ? "const uint8_t *bytes;" : "hgum_rest rest;");
    if (!shape->elem->fixed_size && !c->schema->one_wire)
        code(c, "hgum_trail trail;");
}

static void emit_union_view(struct codec *c, const struct shape *shape)
{
    code(c, "uint8_t kind;");
    if (shape->nodes == 1)
        return;
    /* A compiler keeps a struct in registers, but no union of unlike members. */
    code(c, shape->arm_count <= MOST_ARMS_APART && !shape->holds_rest ? "struct {" : "union {");
    for (const struct field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        if (field->shape)
            code(c, "%s %s;", field->shape->view, field->name);
    code(c, "} as;");
}

void emit_view_type(struct codec *c, const struct shape *shape)
{
    if (shape->view == shape->c_type || shape->body || shape_is_text(shape))
        return;
    code(c, "typedef struct %s {", shape->view);
    if (shape_is_sequence(shape))
        emit_sequence_view(c, shape);
    else if (shape->type->kind == TYPE_OPTIONAL)
        code(c, "bool present;\n%s value;", shape->elem->view);
    else if (shape->kind == LAYOUT_CHOICE)
        emit_union_view(c, shape);
    else if (shape->part_count == 0)
        code(c, "const uint8_t *bytes;");
    for (const struct part *part = shape->parts; part < shape->parts + shape->part_count; part++) {
        if (part->is_run)
            code(c, "const uint8_t *%s;", part->name);
        else
            code(c, "%s %s;", part->fields->shape->view, part->name);
    }
    code(c, "} %s;\n", shape->view);
}
