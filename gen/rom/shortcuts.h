/* Finds the entries of the deserializer's ROM that the C tokenizer can pass at once. */
#ifndef GEN_ROM_SHORTCUTS_H
#define GEN_ROM_SHORTCUTS_H

#include "gen/rom/rom.h"

/* `most_count` is as in hgum_rom. */
void add_shortcuts(const struct rom *rom, uint32_t most_count);

#endif
