/* Names the codec's types, constants, members and functions, in that order of precedence. */
#include <string.h>

#include "base/text.h"
#include "gen/c/code.h"
#include "hgum_codec.h"

static const char *const function_words[FN_COUNT] = {
    [FN_VALID] = "valid",
    [FN_READ] = "read",
    [FN_CHECK] = "check",
    [FN_SCAN] = "scan",
    [FN_SCAN_BACK] = "scan_back",
    [FN_AT] = "at",
    [FN_SKIP] = "skip",
    [FN_NEXT] = "next",
    [FN_INDEX] = "index",
    [FN_SIZE] = "size",
    [FN_STORE] = "store",
    [FN_PUT] = "put",
    [FN_PUT_ITEMS] = "put_items",
    [FN_LOAD] = "load",
    [FN_DECODE] = "decode",
    [FN_DECODE_BACK] = "decode_back",
    [FN_KIND] = "kind_of",
    [FN_LAYOUT] = "layout",
    [FN_STREAM] = "stream",
    [FN_START] = "start",
    [FN_APPEND] = "append",
    [FN_APPEND_ANY] = "append_any",
    [FN_ENTER] = "enter",
    [FN_LEAVE] = "leave",
    [FN_NEXT_UNORDERED] = "next_unordered",
};

/* What generated C has whatever its schema, in this codec and in the files beside it. */
static const char *const api_words[] = {
    "message",       "message_view",  "size",          "encode",        "decode",        "decode_memory",
    "view",          "view_marked",   "writer",        "writer_begin",  "writer_flush",  "writer_end",
    "writer_abort",  "rom",           "link_receives", "link_sends",    "decode_direct", "encode_prefix",
    "encode_suffix", "encode_framed", "decode_prefix", "decode_suffix", "decode_framed",
};

/* NAME_tokens.h has the identifiers that go on like this after the prefix. */
static const char *const token_words[] = {"TAG_", "TOKEN", "AT_", "token"};

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* `guard` goes after the prefix, where the identifier would else be one of NAME_tokens.h's. */
static const char *claim_guarded(struct codec *c, const struct shape *shape, const char *wanted,
                                 const char *guard)
{
    int prefix = (int)strlen(c->name) + 1;
    for (size_t i = 0; i < COUNT_OF(token_words); i++)
        if (starts_with(wanted + prefix, token_words[i]))
            wanted = text(c, "%.*s%s%s", prefix, wanted, guard, wanted + prefix);
    const struct type *type = shape->type;
    return scope_claim(c->scope, wanted, type->file ? type->file : c->schema->path, type->place);
}

static const char *claim(struct codec *c, const struct shape *shape, const char *words)
{
    return claim_guarded(c, shape, text(c, "%s_%s%s%s", c->name, shape->stem, *words ? "_" : "", words),
                         "type_");
}

static const char *claim_constant(struct codec *c, const char *words)
{
    return scope_claim(c->scope, text(c, "%s_%s", c->upper, words), c->schema->path, NULL);
}

static const char *region_word(const struct layout *region)
{
    return region->number_bytes ? "sized"
           : region->is_open    ? "open"
           : region->is_origin  ? "aligned"
                                : "spaced";
}

static const char *stem_of(struct codec *c, const struct shape *shape)
{
    if (shape->body)
        return text(c, "%s_%s", shape->body->stem, region_word(shape->layout));
    if (shape->form != shape)
        return text(c, "%s_%u", shape->form->stem, ++shape->form->twins + 1);
    if (own_name(shape->type))
        return name_part(c->arena, own_name(shape->type));
    const char *bound = shape->length == HGUM_UNBOUNDED ? "" : text(c, "_max%" PRIu64, shape->length);
    switch (shape->layout->type->kind) {
    case TYPE_FIXED:
        return text(c, "%s_x%" PRIu64, shape->elem->form->stem, shape->length);
    case TYPE_ARRAY:
        return text(c, "%s_array%s", shape->elem->form->stem, bound);
    case TYPE_LIST:
        return text(c, "%s_list%s", shape->elem->form->stem, bound);
    case TYPE_REST:
        return text(c, "%s_rest%s", shape->elem->form->stem, bound);
    case TYPE_TEXT:
        return text(c, "text%" PRIu64, shape->size);
    case TYPE_OPTIONAL:
        return text(c, "%s_optional", shape->elem->form->stem);
    case TYPE_STRING:
        return text(c, "string%s", bound);
    default:
        return scalar_word(c, shape);
    }
}

static void name_type(struct codec *c, struct shape *shape)
{
    if (shape->form != shape)
        return;
    if (!shape->type->name && (shape_is_scalar(shape) || shape->layout->type->kind == TYPE_STRING))
        shape->c_type = builtin_type(c, shape);
    else if (shape->counting != COUNT_CONSTANT || shape->boxed)
        shape->c_type = claim(c, shape, "");
}

static void name_constants(struct codec *c, struct shape *shape)
{
    if (shape->layout->type->kind != TYPE_ENUM && shape->layout->type->kind != TYPE_UNION)
        return;
    for (size_t i = 0; i < shape->field_count; i++) {
        const char *words =
            text(c, "%s_%s_%s", c->name, shape->stem, name_part(c->arena, shape->fields[i].member->name));
        shape->fields[i].constant = shape->form != shape
                                        ? shape->form->fields[i].constant
                                        : claim_guarded(c, shape, name_upper(c->arena, words), "TYPE_");
    }
}

/* A type with no name in a region with one may already be called that, by its place. */
static void name_alias(struct codec *c, struct shape *shape)
{
    if (!shape->body || !shape->type->name || shape_is_bare(shape))
        return;
    const char *alias = text(c, "%s_%s", c->name, name_part(c->arena, shape->type->name));
    if (scope_is_free(c->scope, alias))
        shape->alias = claim_guarded(c, shape, alias, "type_");
}

static void name_view(struct codec *c, struct shape *shape)
{
    if (shape->body)
        shape->view = shape->body->view;
    else if (shape_is_text(shape))
        shape->view = "hgum_string";
    else
        shape->view =
            shape_is_value(shape) || shape->layout->is_text ? shape->c_type : claim(c, shape, "view");
}

static void name_members(struct codec *c, struct shape *shape)
{
    if (shape->layout->type->kind == TYPE_ENUM || shape->field_count == 0)
        return;
    struct scope *members = scope_inside(c->scope);
    const struct type *type = shape->type;
    /* A name that needs no change must not lose its identifier to one that does. */
    for (int pass = 0; pass < 2; pass++) {
        for (struct field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
            const char *name = field->member->name;
            if (field->shape && type_has_no_value(field->shape->type))
                continue;
            if (!field->name && (pass == 1 || scope_is_free(members, name)))
                field->name = scope_claim(members, name, type->file, text(c, "%s.%s", type->place, name));
        }
    }
    for (struct part *part = shape->parts; part < shape->parts + shape->part_count; part++) {
        if (shape->fixed_size)
            part->name = "bytes";
        else if (!part->is_run)
            part->name = part->fields->name;
        else
            part->name = scope_claim(
                members,
                text(c, "from_%s", part->fields->name ? part->fields->name : part->fields->member->name),
                type->file, type->place);
    }
}

static void name_functions(struct codec *c, struct shape *shape)
{
    for (size_t i = 0; i < FN_COUNT; i++)
        shape->fn[i] = claim(c, shape, function_words[i]);
    if (shape->form != shape)
        shape->fn[FN_VALID] = shape->form->fn[FN_VALID];
    shape->selector = shape->type->kind == TYPE_OPTIONAL ? "present" : "kind";
    if (shape->type->kind == TYPE_OPTIONAL && shape->arms)
        *shape->arms = (struct field){.shape = shape->elem, .path = "value", .enter = shape->fn[FN_ENTER]};
    for (struct field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        field->path = shape->arms ? text(c, "as.%s", field->name) : field->name;
        if (shape->kind == LAYOUT_STRUCT && field->name)
            field->getter = claim(c, shape, text(c, "get_%s", field->name));
        if (field->shape && field->shape->layout->has_frames)
            field->enter = claim(c, shape, text(c, "enter_%s", field->name));
    }
}

static void name_shapes(struct codec *c)
{
    struct shape **first = c->shapes.all;
    struct shape **end = first + c->shapes.count;

    for (size_t i = 0; i < COUNT_OF(api_words); i++)
        scope_claim(c->scope, text(c, "%s_%s", c->name, api_words[i]), c->schema->path, NULL);
    claim_constant(c, "FINGERPRINT");
    c->max_size = claim_constant(c, "MAX_SIZE");
    c->max_framed_size = claim_constant(c, "MAX_FRAMED_SIZE");

    for (struct shape **s = first; s < end; s++) {
        (*s)->stem = stem_of(c, *s);
        if ((*s)->type->name)
            name_type(c, *s);
    }
    for (struct shape **s = first; s < end; s++) {
        if (!(*s)->type->name)
            name_type(c, *s);
        (*s)->c_type = (*s)->form->c_type;
        name_constants(c, *s);
    }
    for (struct shape **s = first; s < end; s++) {
        name_alias(c, *s);
        name_view(c, *s);
    }
    for (struct shape **s = first; s < end; s++)
        name_members(c, *s);
    for (struct shape **s = first; s < end; s++)
        name_functions(c, *s);
}

struct codec codec_plan(struct arena *arena, const struct schema *schema, const char *name, struct diag *diag)
{
    struct codec c = {
        .arena = arena,
        .schema = schema,
        .shapes = shapes_of(arena, schema),
        .name = name,
        .upper = name_upper(arena, name),
        .scope = scope_new(arena, LANGUAGE_C, diag),
    };
    name_shapes(&c);
    find_shared_types(&c);
    find_macro_clashes(&c);
    return c;
}
