#include "gen/rtl/tokens.h"

#include <inttypes.h>
#include <string.h>

#include "gen/rtl/verilog.h"
#include "gen/text/names.h"

#define ENTRY_COLUMNS 100

struct constants {
    struct arena *arena;
    struct writer *w;
    const struct design *design;
    bool verilog;
};

/* `bits` is the constant's width in Verilog, or 0 for an integer. */
static void emit_constant(const struct constants *c, const char *name, unsigned bits, uint64_t value,
                          const char *note)
{
    const char *text = comment_text(c->arena, note);

    if (!c->verilog)
        line(c->w, "#define %s %" PRIu64 "U /* %s */", name, value, text);
    else if (bits == 0)
        line(c->w, "localparam %s = %" PRIu64 ";  // %s", name, value, text);
    else
        line(c->w, "localparam [%u:0] %s = %u'd%" PRIu64 ";  // %s", bits - 1, name, bits, value, text);
}

static void emit_widths(const struct constants *c)
{
    const struct design *design = c->design;
    const char *prefix = name_upper(c->arena, design->options.name);

    emit_constant(c, arena_printf(c->arena, "%s_TOKEN_BYTES", prefix), 0, design->options.tokens.token_bytes,
                  "of tdata");
    emit_constant(c, arena_printf(c->arena, "%s_TOKEN_TAG_BITS", prefix), 0, design->tree->tag_bits,
                  "of tdest");
    emit_constant(c, arena_printf(c->arena, "%s_TOKEN_USER_BITS", prefix), 0, design->tuser_bits, "of tuser");
}

static void emit_tags(const struct constants *c)
{
    const struct tree *tree = c->design->tree;

    for (size_t i = 0; i < tree->token_count; i++) {
        const struct token *token = tree->tokens[i];
        if (!token->continues)
            emit_constant(c, token->name, tree->tag_bits, token->tag,
                          arena_printf(c->arena, "%s \"%s\"", token_kind_name(token->kind), token->path));
    }
}

static void emit_offsets(const struct constants *c, const struct segment *segment)
{
    for (; segment != NULL; segment = segment->next) {
        for (const struct leaf *leaf = segment->leaves; leaf < segment->leaves + segment->leaf_count;
             leaf++) {
            if (leaf->doc != NULL)
                comment(c->w, leaf->doc);
            emit_constant(c, leaf->offset_name, 0, leaf->offset,
                          arena_printf(c->arena, "%" PRIu64 " byte%s", leaf->layout->size,
                                       leaf->layout->size > 1 ? "s" : ""));
        }
        if (segment->number_name != NULL)
            emit_constant(c, segment->number_name, 0, segment->tokens[segment->token_count - 1]->bytes,
                          segment->container->kind == LAYOUT_CHOICE ? "a selector, in its token"
                                                                    : "a count, in its token");
        for (size_t i = 0; i < segment->body_count; i++)
            emit_offsets(c, segment->bodies[i]);
    }
}

static void emit_constants(const struct constants *c)
{
    emit_widths(c);
    blank(c->w);
    emit_tags(c);
    if (c->design->options.tokens.field_tokens)
        return;
    blank(c->w);
    comment(c->w, "Byte offsets of fields, in their run or element");
    emit_offsets(c, c->design->tree->root);
}

static void emit_verilog(struct arena *arena, struct output *output, const struct design *design)
{
    struct writer *w = output_file(output, arena_printf(arena, "%s_tokens.vh", design->options.name));

    emit_banner(arena, w, design, "The tokens' tags and layouts. Include this inside a module.");
    line(w, "/* verilator lint_off UNUSEDPARAM */");
    emit_constants(&(struct constants){arena, w, design, true});
    line(w, "/* verilator lint_on UNUSEDPARAM */");
}

static void emit_header(struct arena *arena, struct output *output, const struct design *design)
{
    const char *name = design->options.name;
    struct writer *w = output_file(output, arena_printf(arena, "%s_tokens.h", name));

    emit_banner(arena, w, design, "The tokens' tags and layouts, and the ROM for hgum_tokenizer.h.");
    line(w, "#ifndef %s_TOKENS_H", name_upper(arena, name));
    line(w, "#define %s_TOKENS_H", name_upper(arena, name));
    blank(w);
    line(w, "#include \"hgum_tokenizer.h\"");
    blank(w);
    line(w, "#if HGUM_ROM_VERSION != %d", HGUM_ROM_VERSION);
    line(w, "#error \"this file and hgum_rom.h are from different versions of hgum; run hgum gen again\"");
    line(w, "#endif");
    blank(w);
    emit_constants(&(struct constants){arena, w, design, false});
    blank(w);
    line(w, "#ifdef __cplusplus");
    line(w, "extern \"C\" const hgum_rom %s_rom;", name);
    line(w, "#else");
    line(w, "extern const hgum_rom %s_rom;", name);
    line(w, "#endif");
    blank(w);
    line(w, "#endif");
}

static const char *column_text(struct arena *arena, const struct rom_column *column, uint32_t value,
                               const struct token *token)
{
    if (strcmp(column->name, "kind") == 0)
        return arena_printf(arena, "HGUM_%s", name_upper(arena, token_kind_name((hgum_token_kind)value)));
    if (strcmp(column->name, "tag") == 0 && token != NULL)
        return token->name;
    if (strcmp(column->name, "vector_tag") == 0 && token != NULL)
        return token->segment->vector->name;
    return column->bits == 1 ? "true" : arena_printf(arena, "%" PRIu32, value);
}

/* The columns that are not zero, by name. */
static void emit_entry(struct arena *arena, struct writer *w, const struct rom *rom, size_t addr)
{
    const struct rom_note *note = &rom->notes[addr];
    const hgum_shortcut *cut = &((const hgum_entry *)rom->entries)[addr].shortcut;
    const char *text = "{";
    const char *comma = "";

    line(w, "/* %zu: %s%s */", addr, note->role,
         note->path != NULL ? arena_printf(arena, " \"%s\"", comment_text(arena, note->path)) : "");
    for (size_t i = 0; i < des_format.column_count; i++) {
        const struct rom_column *column = &des_format.columns[i];
        const uint32_t value = column->read(rom->entries, addr);
        if (value == 0 && (note->token == NULL || strcmp(column->name, "kind") != 0))
            continue;
        const char *item =
            arena_printf(arena, ".%s = %s", column->name, column_text(arena, column, value, note->token));
        if (*comma != '\0' && strlen(text) + strlen(item) > ENTRY_COLUMNS) {
            line(w, "%s,", text);
            text = "";
            comma = " ";
        }
        text = arena_printf(arena, "%s%s%s", text, comma, item);
        comma = ", ";
    }
    line(w, "%s%s", text, cut->reach != 0 ? "," : "},");
    if (cut->reach != 0)
        line(w, " .shortcut = {%u, %u, 0x%" PRIX32 "U, 0x%" PRIX32 "U}},", cut->reach, cut->offset, cut->mask,
             cut->most);
}

/* Opens a table, unless it is empty. Returns what the ROM is to point at. */
static const char *begin_table(struct arena *arena, struct writer *w, const char *name, const char *row,
                               uint32_t count)
{
    if (count == 0)
        return "NULL";
    line(w, "static const hgum_rom_%s %s_token_%ss[] = {", row, name, row);
    return arena_printf(arena, "%s_token_%ss", name, row);
}

static void end_table(struct writer *w, uint32_t count)
{
    if (count == 0)
        return;
    line(w, "};");
    blank(w);
}

static void emit_tables(struct arena *arena, struct writer *w, const char *name, const hgum_rom *rom)
{
#define COUNTING_NAME(counting, code) [code] = "HGUM_" #counting,
    static const char *const countings[] = {HGUM_COUNTINGS(COUNTING_NAME)};

    const char *places = begin_table(arena, w, name, "place", rom->place_count);
    for (const hgum_rom_place *row = rom->places; row != NULL && row < rom->places + rom->place_count; row++)
        line(w, "    {%u, %u, %s},", row->offset, row->bytes, row->big_endian ? "true" : "false");
    end_table(w, rom->place_count);

    const char *shapes = begin_table(arena, w, name, "shape", rom->shape_count);
    for (const hgum_rom_shape *row = rom->shapes; row != NULL && row < rom->shapes + rom->shape_count; row++)
        line(w, "    {%u, %u, %s},", row->size, row->lanes, countings[row->counts]);
    end_table(w, rom->shape_count);

    const char *arms = begin_table(arena, w, name, "arm", rom->arm_count);
    for (const hgum_rom_arm *row = rom->arms; row != NULL && row < rom->arms + rom->arm_count; row++)
        line(w, "    {%" PRIu32 "U, %u, %u},", row->selector, row->map, row->variant);
    end_table(w, rom->arm_count);

    line(w, "HGUM_BY_NAME const hgum_rom %s_rom = {", name);
    indent(w);
    line(w, ".entries = %s_token_entries,", name);
    line(w, ".places = %s,", places);
    line(w, ".shapes = %s,", shapes);
    line(w, ".arms = %s,", arms);
    line(w, ".place_count = %" PRIu32 ",", rom->place_count);
    line(w, ".shape_count = %" PRIu32 ",", rom->shape_count);
    line(w, ".arm_count = %" PRIu32 ",", rom->arm_count);
    line(w, ".token_bytes = %" PRIu32 ",", rom->token_bytes);
    line(w, ".most_count = 0x%" PRIX32 "U,", rom->most_count);
    outdent(w);
    line(w, "};");
}

static void emit_source(struct arena *arena, struct output *output, const struct design *design)
{
    const char *name = design->options.name;
    const hgum_rom rom = design_c_rom(design);
    struct writer *w = output_file(output, arena_printf(arena, "%s_tokens.c", name));

    emit_banner(arena, w, design,
                "The deserializer's ROM. hgum_rom.h says what its columns mean; those not shown are zero.");
    line(w, "#include \"%s_tokens.h\"", name);
    blank(w);
    line(w, "HGUM_BY_NAME static const hgum_entry %s_token_entries[] = {", name);
    indent(w);
    for (size_t addr = 0; addr < design->des->count; addr++)
        emit_entry(arena, w, design->des, addr);
    outdent(w);
    line(w, "};");
    blank(w);
    emit_tables(arena, w, name, &rom);
}

void emit_tokens(struct arena *arena, struct output *output, const struct design *design)
{
    output_ship(output, "hgum_error.h");
    output_ship(output, "hgum_wire.h");
    output_ship(output, "hgum_rom.h");
    output_ship(output, "hgum_token_state.h");
    output_ship(output, "hgum_token_walk.h");
    output_ship(output, "hgum_token_sweeps.h");
    output_ship(output, "hgum_token_shortcuts.h");
    output_ship(output, "hgum_tokenizer.h");
    emit_header(arena, output, design);
    emit_source(arena, output, design);
    emit_verilog(arena, output, design);
}
