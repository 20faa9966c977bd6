#include "gen/rom/des_tables.h"

#include <string.h>

#include "gen/rom/program.h"

/* The rows have no padding. Returns the table, which may have moved. */
static void *find_row(struct arena *arena, void *rows, size_t *count, const void *row, size_t size,
                      uint16_t *number)
{
    *number = 0;
    while (*number < *count && memcmp((char *)rows + *number * size, row, size) != 0)
        ++*number;
    if (*number == *count) {
        rows = arena_grow(arena, rows, (*count)++, size);
        memcpy((char *)rows + *number * size, row, size);
    }
    return rows;
}

uint16_t des_place(struct program *program, hgum_rom_place place)
{
    struct des_tables *t = &program->rom->des;
    uint16_t number = 0;

    t->places = find_row(program->arena, t->places, &t->place_count, &place, sizeof place, &number);
    return number;
}

uint16_t des_shape(struct program *program, hgum_rom_shape shape)
{
    struct des_tables *t = &program->rom->des;
    uint16_t number = 0;

    /* Bytes are their own elements, so one row serves both ways to count them. */
    if (shape.size == 1 && shape.counts == HGUM_COUNTS_BYTES)
        shape.counts = HGUM_COUNTS_ELEMENTS;
    t->shapes = find_row(program->arena, t->shapes, &t->shape_count, &shape, sizeof shape, &number);
    return number;
}

hgum_rom_shape des_skip_shape(const struct program *program)
{
    return (hgum_rom_shape){1, (uint16_t)program->tree->options.token_bytes, HGUM_COUNTS_ELEMENTS};
}

uint16_t des_map(struct program *program, const struct layout *choice)
{
    struct des_tables *t = &program->rom->des;
    const uint16_t map = (uint16_t)++t->maps;
    uint16_t variant = 0;

    for (const struct layout_arm *arm = choice->arms; arm < choice->arms + choice->arm_count; arm++) {
        if (arm->is_other)
            continue;
        t->arms = arena_grow(program->arena, t->arms, t->arm_count, sizeof *t->arms);
        t->arms[t->arm_count++] = (hgum_rom_arm){arm->selector, map, ++variant};
    }
    raise_to(&t->selector_bytes, choice->number_bytes);
    return map;
}

size_t des_map_size(const struct program *program, unsigned map)
{
    const struct des_tables *t = &program->rom->des;
    size_t size = 0;

    for (size_t i = 0; i < t->arm_count; i++)
        size += t->arms[i].map == map;
    return size;
}

void des_use_length(struct program *program, unsigned slot, const struct layout *region)
{
    struct des_tables *t = &program->rom->des;

    raise_to(&t->lengths, slot + 1);
    raise_to(&t->length_bits[slot], region->number_bytes < sizeof(uint32_t) ? 8 * region->number_bytes : 32);
    widen(&t->length_bits[slot], region->bound);
}

/* The bytes, ORed, by which the entry or its sweep can move the start of a later one in the same message. */
static unsigned strides(const struct step *step, const struct des_tables *t)
{
    const hgum_entry *entry = &step->entry;
    const bool is_last = step->next == NULL && entry->closes == 0 && step->child == NULL &&
                         step->variants == NULL && !entry->sweeps;

    if (entry->pads != 0 || entry->measures != 0)
        return 1;
    return (is_last ? 0 : entry->bytes) | (entry->sweeps ? t->shapes[entry->shape].size : 0);
}

void des_size_counters(struct program *program)
{
    struct rom *rom = program->rom;
    struct des_tables *t = &rom->des;
    unsigned all = program->tree->options.token_bytes;

    t->widest = 1; /* an error code */
    for (size_t i = 0; i < program->step_count; i++) {
        const hgum_entry *entry = &program->steps[i]->entry;

        all |= strides(program->steps[i], t);
        raise_to(&t->widest, entry->bytes > entry->shown ? entry->bytes : entry->shown);
        if (entry->sweeps && !entry->skips)
            raise_to(&t->widest, (unsigned)t->shapes[entry->shape].size * t->shapes[entry->shape].lanes);
        if (entry->spends)
            raise_to(&t->sums, entry->depth + 1U);
        if (entry->sweeps && entry->measures != 0)
            raise_to(&rom->vector_bits, t->length_bits[bits_for(entry->measures) - 1]);
    }
    rom->grain = all & -all;
}

bool des_fetches_late(const struct rom *rom)
{
    return rom->des.has_choices && rom->addr_bits <= 4;
}
