/* The parameters that only the deserializer has: its ROM's tables, and the sizes of its counters. */
#include "gen/rtl/rtl.h"
#include "gen/rtl/verilog.h"
#include "hgum_wire.h"

/* One member of a table's rows, as a list. */
#define EMIT_MEMBER(name, bits, rows, count, member, fallback)                                               \
    do {                                                                                                     \
        unsigned *values = arena_alloc(arena, (count) + 1, sizeof *values);                                  \
        values[0] = (fallback);                                                                              \
        for (size_t i = 0; i < (count); i++)                                                                 \
            values[i] = (rows)[i].member;                                                                    \
        emit_list_parameter(arena, w, name, bits, values, at_least(count, 1));                               \
    } while (0)

static void emit_vacancies(struct arena *arena, struct writer *w, const struct rom *rom)
{
    const hgum_entry *entries = rom->entries;
    const size_t bits = (size_t)1 << rom->addr_bits;
    const size_t digits = (bits + 3) / 4;
    char *hex = arena_alloc(arena, digits + 1, 1);
    bool any = false;

    for (size_t digit = 0; digit < digits; digit++) {
        unsigned nibble = 0;
        for (size_t addr = 4 * digit; addr < 4 * digit + 4 && addr < rom->count; addr++)
            nibble |= (unsigned)entries[addr].vacant << addr % 4;
        hex[digits - 1 - digit] = "0123456789abcdef"[nibble];
        any |= nibble != 0;
    }
    if (any)
        line(w, ".VACANT(%zu'h%s),", bits, hex);
}

static void emit_places(struct arena *arena, struct writer *w, const struct des_tables *t)
{
    line(w, ".PLACES(%u),", at_least(t->place_count, 1));
    EMIT_MEMBER("OFFSETS", 8, t->places, t->place_count, offset, 0);
    EMIT_MEMBER("WIDTHS", 8, t->places, t->place_count, bytes, 0);
    EMIT_MEMBER("BIG_ENDIAN", 1, t->places, t->place_count, big_endian, 0);
}

/* Synthesis cannot see from inside hgum_des_peek's parts what the ROM never asks of them. */
static void emit_uses_of_places(struct arena *arena, struct writer *w, const struct rom *rom)
{
    const hgum_entry *entries = rom->entries;
    const size_t count = rom->des.place_count;
    struct {
        bool header, opening, sweeping, selecting;
    } *uses = arena_alloc(arena, count + 1, sizeof *uses);
    unsigned selector_bits = at_least((size_t)8 * rom->des.selector_bytes, 1);

    for (const hgum_entry *entry = entries; entry < entries + rom->count; entry++) {
        if (!entry->reads && !entry->list)
            continue;
        uses[entry->place].header |= entry->list;
        uses[entry->place].opening |= entry->opens != 0;
        uses[entry->place].sweeping |= entry->sweeps;
        uses[entry->place].selecting |= entry->variants != 0;
        selector_bits = at_least(selector_bits, bits_for(entry->variants));
    }
    EMIT_MEMBER("HEADERS", 1, uses, count, header, 0);
    EMIT_MEMBER("OPENING", 1, uses, count, opening, 0);
    EMIT_MEMBER("SWEEPING", 1, uses, count, sweeping, 0);
    EMIT_MEMBER("SELECTING", 1, uses, count, selecting, 0);
    line(w, ".SELECTOR_BITS(%u),", selector_bits);
}

static bool may_end_on_sweep(const struct rom *rom)
{
    const hgum_entry *entries = rom->entries;

    for (size_t i = 0; i < rom->count; i++)
        if (entries[i].reads && entries[i].sweeps && entries[i].next == 0)
            return true;
    return false;
}

static void emit_fixed_levels(struct writer *w, const struct rom *rom)
{
    const hgum_entry *entries = rom->entries;
    unsigned long levels = 0;

    for (size_t i = 0; i < rom->count; i++)
        levels |= entries[i].constant ? entries[i].opens : 0;
    if (levels != 0)
        line(w, ".FIXED_LEVELS(%u'h%lx),", rom->levels, levels);
}

static void emit_shapes(struct arena *arena, struct writer *w, const struct des_tables *t)
{
    line(w, ".SHAPES(%u),", at_least(t->shape_count, 1));
    EMIT_MEMBER("SIZES", 16, t->shapes, t->shape_count, size, 1);
    EMIT_MEMBER("LANES", 16, t->shapes, t->shape_count, lanes, 1);
    EMIT_MEMBER("COUNTINGS", 2, t->shapes, t->shape_count, counts, HGUM_COUNTS_ELEMENTS);
}

static void emit_arms(struct arena *arena, struct writer *w, const struct des_tables *t)
{
    line(w, ".ARMS(%u),", at_least(t->arm_count, 1));
    EMIT_MEMBER("SELECTORS", 32, t->arms, t->arm_count, selector, 0);
    EMIT_MEMBER("MAPS", 16, t->arms, t->arm_count, map, 0);
    EMIT_MEMBER("VARIANTS", 8, t->arms, t->arm_count, variant, 0);
    line(w, ".MAP_BITS(%u),", bits_for(t->maps));
}

void emit_des_parameters(struct arena *arena, struct writer *w, const struct design *design)
{
    const struct des_tables *t = &design->des->des;

    line(w, ".ONE_WIRE(1'b%d),", design->schema->one_wire);
    line(w, ".PADDING(1'b%d),", design->options.padding);
    line(w, ".STARTS_BARE(1'b%d),", ((const hgum_entry *)design->des->entries)->bytes == 0);
    line(w, ".LATE_FETCH(1'b%d),", des_fetches_late(design->des));
    line(w, ".LATE_END(1'b%d),", des_fetches_late(design->des) || may_end_on_sweep(design->des));
    line(w, ".WIDEST(%u),", at_least(t->widest, HGUM_COUNT_BYTES));
    line(w, ".SUMS(%u),", t->sums);
    emit_vacancies(arena, w, design->des);
    emit_places(arena, w, t);
    emit_uses_of_places(arena, w, design->des);
    emit_fixed_levels(w, design->des);
    emit_shapes(arena, w, t);
    if (t->maps > 0)
        emit_arms(arena, w, t);
    if (t->lengths > 0) {
        line(w, ".LENGTHS(%u),", t->lengths);
        emit_list_parameter(arena, w, "LENGTH_BITS", 8, t->length_bits, t->lengths);
    }
    if (t->origins > 0) {
        line(w, ".ORIGINS(%u),", t->origins);
        line(w, ".PADDING_BITS(%u),", t->padding_bits);
    }
}
