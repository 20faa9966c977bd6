/* A ROM as Verilog. Only the columns that vary are stored, each as wide as its values; the others are tied
 * off, and synthesis then drops the logic that serves them. */
#include <inttypes.h>
#include <stdio.h>

#include "gen/rtl/rtl.h"

/* Up to here a ROM is logic, which is faster than a block RAM and not yet larger than the rest of the engine.
 */
#define LOGIC_ROM_ENTRIES 128

struct storage {
    unsigned *bits; /* stored of each column, or 0 */
    char *row;      /* room for a row's text */
    size_t row_size;
};

/* The stored columns as a concatenation: the values at `*addr`, or without one their wires' names. */
static const char *row_text(const struct rom *rom, const struct storage *storage, const size_t *addr)
{
    size_t used = 0;

    for (size_t i = 0; i < rom->format->column_count; i++) {
        const char *comma = used > 0 ? ", " : "";
        char *end = storage->row + used;
        if (storage->bits[i] == 0)
            continue;
        used += (size_t)(addr == NULL
                             ? snprintf(end, storage->row_size - used, "%sis_%s", comma,
                                        rom->format->columns[i].name)
                             : snprintf(end, storage->row_size - used, "%s%u'd%" PRIu32, comma,
                                        storage->bits[i], rom->format->columns[i].read(rom->entries, *addr)));
    }
    return storage->row;
}

static bool has_two_addresses(const struct rom *rom)
{
    return rom->format == &des_format && rom->count > 1 && des_fetches_late(rom);
}

static const char *note_text(struct arena *arena, const struct rom_note *note)
{
    return note->path != NULL ? arena_printf(arena, "%s \"%s\"", note->role, comment_text(arena, note->path))
                              : note->role;
}

static void emit_array(struct arena *arena, struct writer *w, const struct rom *rom,
                       const struct storage *storage)
{
    if (rom->count <= LOGIC_ROM_ENTRIES)
        line(w, "(* romstyle = \"logic\" *)");
    line(w, "reg [%u:0] rom [0:%zu];", rom_stored_bits(rom) - 1, ((size_t)1 << rom->addr_bits) - 1);
    blank(w);
    line(w, "always @(posedge aclk)");
    line(w, "    if (rom_read) rom_row <= rom[rom_next];");
    blank(w);
    line(w, "initial begin");
    indent(w);
    for (size_t addr = 0; addr < rom->count; addr++)
        line(w, "rom[%zu] = {%s};  // %s", addr, row_text(rom, storage, &addr),
             note_text(arena, &rom->notes[addr]));
    outdent(w);
    line(w, "end");
}

/* A module of its own, which synthesis keeps shallow. */
static void emit_module(struct arena *arena, struct writer *w, const struct rom *rom,
                        const struct storage *storage)
{
    const bool is_pair = has_two_addresses(rom);

    line(w, "wire [%u:0] rom_next_row;", rom_stored_bits(rom) - 1);
    blank(w);
    line(w, "always @(posedge aclk)");
    line(w, "    if (rom_read) rom_row <= rom_next_row;");
    blank(w);
    line(w, "%s #(.WIDTH(%u), .DEPTH(%zu), .ROWS({", is_pair ? "hgum_rom_pair" : "hgum_rom",
         rom_stored_bits(rom), rom->count);
    indent(w);
    for (size_t addr = 0; addr < rom->count; addr++)
        line(w, "{%s}%c  // %zu: %s", row_text(rom, storage, &addr), addr + 1 < rom->count ? ',' : ' ', addr,
             note_text(arena, &rom->notes[addr]));
    outdent(w);
    line(w, "})) rom (.addr(rom_next), %s.row(rom_next_row));",
         is_pair ? ".other_addr(rom_other), .takes_other(rom_takes_other), " : "");
}

static void emit_storage(struct arena *arena, struct writer *w, const struct rom *rom,
                         const struct storage *storage)
{
    line(w, "reg [%u:0] rom_row;", rom_stored_bits(rom) - 1);
    for (size_t i = 0; i < rom->format->column_count; i++)
        if (storage->bits[i] != 0)
            line(w, "wire [%u:0] is_%s;", storage->bits[i] - 1, rom->format->columns[i].name);
    line(w, "assign {%s} = rom_row;", row_text(rom, storage, NULL));
    blank(w);
    (rom->format == &des_format && rom->count <= LOGIC_ROM_ENTRIES ? emit_module : emit_array)(arena, w, rom,
                                                                                               storage);
}

static void emit_entry(struct writer *w, const struct rom *rom, const struct storage *storage)
{
    line(w, "assign rom_entry = {");
    indent(w);
    for (size_t i = rom->format->column_count; i-- > 0;) {
        const struct rom_column *column = &rom->format->columns[i];
        const char *comma = i > 0 ? "," : "";
        if (storage->bits[i] == 0)
            line(w, "%u'd%" PRIu32 "%s  // %s", column->bits, column->read(rom->entries, 0), comma,
                 column->name);
        else if (storage->bits[i] == column->bits)
            line(w, "is_%s%s", column->name, comma);
        else
            line(w, "%u'd0, is_%s%s", column->bits - storage->bits[i], column->name, comma);
    }
    outdent(w);
    line(w, "};");
}

void emit_rom(struct arena *arena, struct writer *w, const struct rom *rom)
{
    struct storage storage = {.bits = arena_alloc(arena, rom->format->column_count, sizeof(unsigned)),
                              .row_size = 32 * rom->format->column_count};
    unsigned entry_bits = 0;

    storage.row = arena_alloc(arena, storage.row_size, 1);
    for (size_t i = 0; i < rom->format->column_count; i++) {
        entry_bits += rom->format->columns[i].bits;
        storage.bits[i] = rom_column_bits(rom, &rom->format->columns[i]);
    }
    line(w, "wire rom_read;");
    line(w, "wire [%u:0] rom_next;", rom->addr_bits - 1);
    if (rom->format == &des_format) {
        line(w, "wire [%u:0] rom_other;", rom->addr_bits - 1);
        line(w, "wire rom_takes_other;");
        if (!has_two_addresses(rom))
            line(w, "wire unused_other = &{1'b0, rom_other, rom_takes_other};");
    }
    line(w, "wire [%u:0] rom_entry;", entry_bits - 1);
    blank(w);
    if (rom->count > 1)
        emit_storage(arena, w, rom, &storage);
    else
        line(w, "wire unused_rom = &{1'b0, rom_read, rom_next};  // it has one entry");
    blank(w);
    emit_entry(w, rom, &storage);
}
