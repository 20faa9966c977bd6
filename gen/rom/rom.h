/* A schema tree as the entries that an engine walks. */
#ifndef GEN_ROM_ROM_H
#define GEN_ROM_ROM_H

#include "gen/rom/columns.h"
#include "gen/rom/des_tables.h"
#include "gen/rom/ser_entry.h"
#include "gen/rom/tree.h"

enum engine {
    ENGINE_DES,
    ENGINE_SER,
};

struct rom_note {
    const char *path;              /* NULL for an entry that no good message reaches */
    const char *role;              /* "record", "start", "vector", "end", "close", ... */
    const struct token *token;     /* or NULL */
    const struct segment *segment; /* that it serves; NULL unless it has no token */
};

struct rom {
    const struct rom_format *format;
    void *entries; /* each a hgum_entry, or a struct ser_entry */
    struct rom_note *notes;
    size_t count;
    unsigned addr_bits;
    unsigned levels;                      /* of the stack */
    unsigned level_bits[HGUM_MAX_LEVELS]; /* of each one's counter */
    unsigned vector_bits;                 /* of the counter of elements in vector tokens; 0 without any */
    unsigned bound_bits;                  /* that hold every "max" and selector; 0 without any */
    unsigned grain;                       /* the largest power of two that divides every step's bytes */
    struct des_tables des;                /* the deserializer's alone */
    struct ser_tables ser;                /* the serializer's alone */
};

/* NULL after errors. */
const struct rom *rom_build(struct arena *arena, const struct schema *schema, const struct tree *tree,
                            enum engine engine, struct diag *diag);

/* The bits that a column takes in the stored ROM: 0 unless the entries differ in it. */
unsigned rom_column_bits(const struct rom *rom, const struct rom_column *column);

/* The same for a whole entry. */
unsigned rom_stored_bits(const struct rom *rom);

#endif
