/* A ROM whose entries have no addresses yet. Each engine's builder writes one from its end to its start, so
 * that what follows an entry is known when the entry is made. */
#ifndef GEN_ROM_PROGRAM_H
#define GEN_ROM_PROGRAM_H

#include "gen/rom/rom.h"

struct step {
    union {
        hgum_entry entry; /* the deserializer's */
        struct ser_entry ser;
    };
    struct rom_note note;

    /* For the columns of these names. NULL is the message's start. */
    struct step *next, *child, *exit;
    struct step **variants; /* instead of `child`: `table_size` of them; NULL for a vacant one */
    size_t table_size;

    struct step *stands_for; /* where this one is only a forward reference */

    bool in_table;
    size_t addr, table_addr;
};

struct program {
    struct arena *arena;
    const struct schema *schema;
    const struct tree *tree;
    struct rom *rom;
    struct step **steps;
    size_t step_count;
};

/* A step that is not yet part of the program. */
struct step *step_new(struct program *program);

/* Puts `step` before all others. */
struct step *step_prepend(struct program *program, struct step *step, const char *path, const char *role);
struct step *step_prepend_token(struct program *program, struct step *step, const struct token *token);

/* Gives `step` a table for `count` variants. Returns the bits of a variant's number that index it. */
uint8_t step_add_table(struct program *program, struct step *step, size_t count);

/* Once all steps are placed: the address of `step`, which is 0 for NULL; and that of its child or table. */
uint16_t step_addr(const struct step *step);
uint16_t step_child_addr(const struct step *step);

void raise_to(unsigned *value, unsigned least);

/* Raises `*bits` until they hold `largest`. */
void widen(unsigned *bits, uint32_t largest);

/* Makes `level` wide enough to count `segment`'s elements, and returns its mask. */
uint32_t program_use_level(struct program *program, unsigned level, const struct segment *segment);

const struct segment *last_segment(const struct segment *segment);

/* The start token of `segment`'s container, or NULL. */
const struct token *start_token(const struct segment *segment);

/* Each engine makes its steps, and once they have addresses, the ROM's entries from them. */
void build_des_program(struct program *program);
void fill_des_entries(const struct program *program);
void build_ser_program(struct program *program);
void fill_ser_entries(const struct program *program);

#endif
