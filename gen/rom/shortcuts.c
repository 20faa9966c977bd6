#include "gen/rom/shortcuts.h"

#include "hgum_wire.h"

/* It gives a token of its own bytes, and keeps up no length, origin or sum. */
static bool is_ordinary(const hgum_entry *entry)
{
    return !entry->silent && !entry->vacant && entry->shown <= entry->bytes && !entry->absent &&
           !entry->constant && !entry->probes && !entry->not_zero && !entry->spends && !entry->resumes &&
           !entry->skips && !entry->tail &&
           (entry->measures | entry->pads | entry->begins | entry->lengths | entry->fills | entry->anchors |
            entry->map) == 0;
}

static hgum_shortcut shortcut_of(const hgum_entry *entry, const struct des_tables *tables,
                                 uint32_t most_count)
{
    const hgum_rom_place place = entry->reads ? tables->places[entry->place] : (hgum_rom_place){0};
    /* A List's end has no bytes, but on framed it reads a header. */
    const unsigned loaded = place.bytes > 1 || entry->list ? place.offset + HGUM_COUNT_BYTES : 1;

    if (!is_ordinary(entry) || place.bytes > HGUM_COUNT_BYTES || (place.big_endian && place.bytes > 1) ||
        (entry->sweeps && tables->shapes[entry->shape].counts != HGUM_COUNTS_ELEMENTS))
        return (hgum_shortcut){0};
    return (hgum_shortcut){
        .reach = (uint16_t)(loaded > entry->bytes ? loaded : entry->bytes),
        .offset = place.offset,
        .mask = (uint32_t)(((uint64_t)1 << 8 * place.bytes) - 1),
        .most = entry->bounded ? entry->limit : most_count,
    };
}

void add_shortcuts(const struct rom *rom, uint32_t most_count)
{
    hgum_entry *entries = rom->entries;

    for (size_t addr = 0; addr < rom->count; addr++)
        entries[addr].shortcut = shortcut_of(&entries[addr], &rom->des, most_count);
}
