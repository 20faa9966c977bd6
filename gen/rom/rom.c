/* Gives a program's steps their addresses. */
#include "gen/rom/rom.h"

#include "gen/rom/program.h"

unsigned rom_column_bits(const struct rom *rom, const struct rom_column *column)
{
    uint32_t in_any = 0, in_all = UINT32_MAX;

    for (size_t i = 0; i < rom->count; i++) {
        const uint32_t value = column->read(rom->entries, i);

        in_any |= value;
        in_all &= value;
    }
    return in_any != in_all ? bits_for(in_any) : 0;
}

unsigned rom_stored_bits(const struct rom *rom)
{
    unsigned bits = 0;

    for (size_t i = 0; i < rom->format->column_count; i++)
        bits += rom_column_bits(rom, &rom->format->columns[i]);
    return bits;
}

/* A table starts at a multiple of its size, so that a selector needs no adder. Largest first leaves one gap.
 */
static size_t place_tables(const struct program *p, size_t addr)
{
    for (size_t size = UINT8_MAX + 1; size > 1; size /= 2) {
        for (size_t i = p->step_count; i-- > 0;) {
            struct step *step = p->steps[i];
            if (step->table_size != size)
                continue;
            step->table_addr = (addr + size - 1) / size * size;
            addr = step->table_addr + size;
            for (size_t v = 0; v < size; v++)
                if (step->variants[v] != NULL)
                    step->variants[v]->addr = step->table_addr + v;
        }
    }
    return addr;
}

static size_t place_steps(const struct program *p)
{
    size_t addr = 0;

    for (size_t i = 0; i < p->step_count; i++)
        for (size_t v = 0; v < p->steps[i]->table_size; v++)
            if (p->steps[i]->variants[v] != NULL)
                p->steps[i]->variants[v]->in_table = true;
    for (size_t i = p->step_count; i-- > 0;)
        if (!p->steps[i]->in_table)
            p->steps[i]->addr = addr++;
    return place_tables(p, addr);
}

static void fill_notes(const struct program *p)
{
    struct rom *rom = p->rom;

    rom->notes = arena_alloc(p->arena, rom->count, sizeof *rom->notes);
    for (size_t addr = 0; addr < rom->count; addr++)
        rom->notes[addr].role = "spare";
    for (size_t i = 0; i < p->step_count; i++)
        rom->notes[p->steps[i]->addr] = p->steps[i]->note;
}

const struct rom *rom_build(struct arena *arena, const struct schema *schema, const struct tree *tree,
                            enum engine engine, struct diag *diag)
{
    struct rom *rom = arena_alloc(arena, 1, sizeof *rom);
    struct program program = {.arena = arena, .schema = schema, .tree = tree, .rom = rom};

    rom->format = engine == ENGINE_DES ? &des_format : &ser_format;
    (engine == ENGINE_DES ? build_des_program : build_ser_program)(&program);
    rom->count = place_steps(&program);
    if (rom->count > HGUM_MAX_ROM_ENTRIES) {
        report_rom_too_large(schema, &tree->options, diag);
        return NULL;
    }
    rom->addr_bits = bits_for(rom->count - 1);
    rom->entries = arena_alloc(arena, rom->count, rom->format->entry_size);
    (engine == ENGINE_DES ? fill_des_entries : fill_ser_entries)(&program);
    fill_notes(&program);
    return rom;
}
