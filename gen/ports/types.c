/* The schema's types for a kernel: constants for any Verilog, and a package of structs and enums. */
#include <inttypes.h>

#include "gen/ports/ports.h"
#include "gen/rtl/verilog.h"

/* Verilog tools need take no vector above 65,536 bits. */
#define WIDEST_STRUCT_BYTES 8192

struct package {
    struct writer *w;
    struct arena *arena;
    struct scope *scope;
    /* By type, or NULL: its typedef, and the function that puts its big-endian numbers in order. */
    const char **names, **swaps;
};

static const char *label_of(const struct type *type)
{
    return type->name ? type->name : type->place;
}

static bool has_choices(const struct type *type)
{
    return type->kind == TYPE_ENUM || type->kind == TYPE_UNION;
}

static unsigned choice_bits(const struct type *type)
{
    return type->kind == TYPE_ENUM ? 8 * (unsigned)type->size : selector_bits(type->layout);
}

/* "SIDE_BUY = 8'd1", for an Enum's value or a Union's variant. */
static const char *choice(struct arena *arena, struct scope *scope, const char *prefix,
                          const struct type *type, size_t index)
{
    const struct member *member = &type->members[index];
    const char *wanted = arena_printf(arena, "%s%s_%s", prefix, name_part(arena, label_of(type)),
                                      name_part(arena, member->name));
    const char *name = scope_claim(scope, name_upper(arena, wanted), type->file, type->place);
    const char *value = type->kind == TYPE_ENUM ? type_enum_text(arena, type, member->value)
                                                : arena_printf(arena, "%zu", index);
    const bool is_negative = *value == '-';

    return arena_printf(arena, "%s = %s%u'%sd%s", name, is_negative ? "-" : "", choice_bits(type),
                        type->is_signed ? "s" : "", value + is_negative);
}

static void emit_doc(struct writer *w, const struct member *member)
{
    if (member->doc)
        comment(w, member->doc);
}

void emit_port_constants(struct output *output, const struct channels *channels, struct diag *diag)
{
    struct arena *arena = channels->arena;
    const struct schema *schema = channels->design->schema;
    const char *name = channels->design->options.name;
    struct scope *scope = scope_new(arena, LANGUAGE_VERILOG, diag);
    struct writer *w = output_file(output, arena_printf(arena, "%s_ports.vh", name));

    emit_banner(arena, w, channels->design,
                "Constants for the typed ports. Include this file inside a module.");
    line(w, "/* verilator lint_off UNUSEDPARAM */");
    for (size_t i = 0; i < channels->count; i++) {
        const struct channel *channel = channels->list[i];
        if (channel->lanes != 0)
            line(w, "localparam integer %s = %u;", channel->lanes_constant, channel->lanes);
    }
    for (size_t t = 0; t < schema->type_count; t++) {
        const struct type *type = schema->types[t];
        const char *prefix =
            arena_printf(arena, "%s_%s_", name, type->kind == TYPE_ENUM ? "ENUM" : "VARIANT");
        for (size_t i = 0; has_choices(type) && i < type->member_count; i++) {
            emit_doc(w, &type->members[i]);
            line(w, "localparam %s[%u:0] %s;", type->is_signed ? "signed " : "", choice_bits(type) - 1,
                 choice(arena, scope, prefix, type, i));
        }
    }
    line(w, "/* verilator lint_on UNUSEDPARAM */");
}

static const char *claim_type(struct package *p, const struct type *type, const char *suffix)
{
    const char *wanted = arena_printf(p->arena, "%s_%s", label_of(type), suffix);
    return p->names[type->index] = scope_claim(p->scope, wanted, type->file, type->place);
}

static void emit_enum(struct package *p, const struct type *type)
{
    blank(p->w);
    line(p->w, "typedef enum logic %s[%u:0] {", type->is_signed ? "signed " : "", choice_bits(type) - 1);
    indent(p->w);
    for (size_t i = 0; i < type->member_count; i++) {
        emit_doc(p->w, &type->members[i]);
        line(p->w, "%s%s", choice(p->arena, p->scope, "", type, i), i + 1 < type->member_count ? "," : "");
    }
    outdent(p->w);
    line(p->w, "} %s;", claim_type(p, type, "e"));
}

static const char *vector_type(struct package *p, uint64_t bits, bool is_signed)
{
    return arena_printf(p->arena, "logic %s[%" PRIu64 ":0]", is_signed ? "signed " : "", bits - 1);
}

static const char *type_text(struct package *p, const struct type *type)
{
    return p->names[type->index] ? p->names[type->index]
                                 : vector_type(p, 8 * type->layout->size, type->kind == TYPE_INT);
}

/* Only a named element keeps its sign in a packed array. */
static void emit_array(struct package *p, const struct type *type)
{
    const char *elem = p->names[type->elem->index];

    blank(p->w);
    if (!elem) {
        elem = scope_claim(p->scope, arena_printf(p->arena, "%s_elem_t", label_of(type)), type->file,
                           type->place);
        line(p->w, "typedef %s %s;", type_text(p, type->elem), elem);
    }
    line(p->w, "typedef %s [%" PRIu32 ":0] %s;", elem, type->length - 1, claim_type(p, type, "t"));
}

static uint64_t padding_bits(const struct type *type)
{
    uint64_t bits = type->kind == TYPE_BITS ? 8 * type->layout->size : 0;
    for (size_t i = 0; type->kind == TYPE_BITS && i < type->member_count; i++)
        bits -= type->members[i].bits;
    return bits;
}

static void emit_member(struct package *p, const struct type *type, size_t index, const char *name)
{
    const struct member *member = &type->members[index];

    if (type->kind == TYPE_STRUCT && member->type->layout->size == 0)
        return;
    emit_doc(p->w, member);
    line(p->w, "%s %s;",
         type->kind == TYPE_BITS ? vector_type(p, member->bits, member->is_signed)
                                 : type_text(p, member->type),
         name);
}

/* Last member first: a packed struct starts at its top bit, and the wire at its lowest. Only a big-endian
 * Bits has its first member on top. */
static void emit_struct(struct package *p, const struct type *type)
{
    const char *name = claim_type(p, type, "t");
    struct scope *scope = scope_inside(p->scope);
    const char **names = arena_alloc(p->arena, type->member_count, sizeof *names);

    for (size_t i = 0; i < type->member_count; i++)
        names[i] = scope_claim(scope, type->members[i].name, type->file, type->place);
    blank(p->w);
    line(p->w, "typedef struct packed {");
    indent(p->w);
    for (size_t i = 0; type->big_endian && i < type->member_count; i++)
        emit_member(p, type, i, names[i]);
    if (padding_bits(type) != 0)
        line(p->w, "%s %s;", vector_type(p, padding_bits(type), false),
             scope_claim(scope, "padding", type->file, type->place));
    for (size_t i = type->member_count; !type->big_endian && i-- != 0;)
        emit_member(p, type, i, names[i]);
    outdent(p->w);
    line(p->w, "} %s;", name);
}

static bool is_reversed(const struct type *type)
{
    return type->big_endian && type->layout->size > 1;
}

static bool needs_swap(const struct package *p, const struct type *type)
{
    return p->swaps[type->index] || is_reversed(type);
}

static bool holds_swap(const struct package *p, const struct type *type)
{
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->member_count; i++)
        if (needs_swap(p, type->members[i].type))
            return true;
    return type->kind == TYPE_FIXED ? needs_swap(p, type->elem) : is_reversed(type);
}

static void emit_reordering(struct package *p, const char *result, const struct type *type,
                            const char *offset)
{
    const char *bits = arena_printf(p->arena, "[%s +: %" PRIu64 "]", offset, 8 * type->layout->size);

    if (p->swaps[type->index] && p->swaps[type->index] != result)
        line(p->w, "%s%s = %s(bytes%s);", result, bits, p->swaps[type->index], bits);
    else if (is_reversed(type))
        line(p->w,
             "for (int b = 0; b < %" PRIu64 "; b++) %s[%s + 8 * b +: 8] = bytes[%s + %" PRIu64
             " - 8 * b +: 8];",
             type->layout->size, result, offset, offset, 8 * type->layout->size - 8);
}

/* It undoes itself, and so serves both ways. */
static void emit_swap(struct package *p, const struct type *type)
{
    const struct layout *layout = type->layout;
    const char *name = p->swaps[type->index] =
        scope_claim(p->scope, arena_printf(p->arena, "%s_swap", label_of(type)), type->file, type->place);
    const char *vector = vector_type(p, 8 * layout->size, false);

    line(p->w, "// From a token's bytes to a %s, or back", p->names[type->index]);
    line(p->w, "function automatic %s %s(input %s bytes);", vector, name, vector);
    indent(p->w);
    line(p->w, "%s = bytes;", name);
    if (type->kind == TYPE_FIXED) {
        line(p->w, "for (int i = 0; i < %" PRIu32 "; i++)", type->length);
        indent(p->w);
        emit_reordering(p, name, type->elem,
                        arena_printf(p->arena, "%" PRIu64 " * i", 8 * layout->element->size));
        outdent(p->w);
    } else if (type->kind == TYPE_STRUCT) {
        for (size_t i = 0; i < layout->field_count; i++)
            emit_reordering(p, name, type->members[i].type,
                            arena_printf(p->arena, "%" PRIu64, 8 * layout->fields[i].offset));
    } else {
        emit_reordering(p, name, type, "0");
    }
    outdent(p->w);
    line(p->w, "endfunction");
}

static void emit_type(struct package *p, const struct type *type)
{
    const struct layout *layout = type->layout;
    const bool packs = layout->fixed_size && layout->size != 0 && layout->size <= WIDEST_STRUCT_BYTES;

    if (has_choices(type))
        emit_enum(p, type);
    else if (packs && type->kind == TYPE_FIXED)
        emit_array(p, type);
    else if (packs && (type->kind == TYPE_STRUCT || type->kind == TYPE_BITS))
        emit_struct(p, type);
    if (packs && p->names[type->index] && holds_swap(p, type))
        emit_swap(p, type);
}

bool emit_types_package(struct arena *arena, struct output *output, const struct design *design,
                        struct diag *diag)
{
    const unsigned errors = diag->errors;
    const struct schema *schema = design->schema;
    struct package p = {
        .w = output_file(output, arena_printf(arena, "%s_types.sv", design->options.name)),
        .arena = arena,
        .scope = scope_new(arena, LANGUAGE_VERILOG, diag),
        .swaps = arena_alloc(arena, schema->type_count, sizeof *p.swaps),
        .names = arena_alloc(arena, schema->type_count, sizeof *p.names),
    };

    emit_banner(arena, p.w, design,
                "The schema's fixed-size types, with each member at its place on the wire, and its enums. "
                "The file list leaves "
                "this out, since some tools take no struct from a package.");
    line(p.w, ANY_TIMESCALE);
    line(p.w, "package %s_types;", design->options.name);
    indent(p.w);
    for (size_t i = 0; i < schema->type_count; i++)
        emit_type(&p, schema->types[i]);
    outdent(p.w);
    line(p.w, "endpackage");
    return diag->errors == errors;
}
