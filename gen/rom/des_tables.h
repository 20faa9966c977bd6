/* The small tables beside the deserializer's ROM, and the sizes of its counters. */
#ifndef GEN_ROM_DES_TABLES_H
#define GEN_ROM_DES_TABLES_H

#include <stdbool.h>
#include <stddef.h>

#include "hgum_rom.h"

struct layout;
struct program;
struct rom;

struct des_tables {
    hgum_rom_place *places;
    hgum_rom_shape *shapes;
    hgum_rom_arm *arms;
    size_t place_count, shape_count, arm_count;
    bool has_choices; /* whose selectors need no map */
    unsigned maps;
    unsigned selector_bytes; /* of the widest selector that goes through a map */

    unsigned lengths;                      /* that can be open at once */
    unsigned length_bits[HGUM_MAX_LEVELS]; /* of each one's counter */
    unsigned origins, padding_bits;
    unsigned sums;   /* Lists or Rests with a "max", by their depth */
    unsigned widest; /* bytes that an entry or a vector token takes */
};

/* Each gives the number of a row, which it adds if it is new. */
uint16_t des_place(struct program *program, hgum_rom_place place);
uint16_t des_shape(struct program *program, hgum_rom_shape shape);

/* That of a sweep of bytes that have no token. */
hgum_rom_shape des_skip_shape(const struct program *program);

/* Adds the choice's arms, but for an "other" one, as variants from 1 on. Returns their map. */
uint16_t des_map(struct program *program, const struct layout *choice);
size_t des_map_size(const struct program *program, unsigned map);

/* Makes the counter in `slot` wide enough for the region's length. */
void des_use_length(struct program *program, unsigned slot, const struct layout *region);

/* Once all steps are made. */
void des_size_counters(struct program *program);

/* Whether the entry's number chooses the next entry in the cycle that it is read. That takes a second copy of
 * a ROM one LUT deep, which pays where a Union or Optional would else cost most messages a cycle. */
bool des_fetches_late(const struct rom *rom);

#endif
