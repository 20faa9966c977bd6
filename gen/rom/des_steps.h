/* Single steps of the deserializer's program, from which program_des.c builds each kind of container. */
#ifndef GEN_ROM_DES_STEPS_H
#define GEN_ROM_DES_STEPS_H

#include "gen/rom/program.h"
#include "hgum_error.h"

/* Where an entry goes when it is done: round the innermost of `closes` that has an element left, else on. */
struct flow {
    struct step *next;
    uint32_t closes;
};

struct origin {
    unsigned slot;
    bool is_used;
};

/* What lies around a place in the schema. */
struct scope {
    unsigned levels, lists, lengths, origins; /* how many; so each is also the first free one */
    uint32_t marks;
    struct origin *origin; /* of the nearest Aligned */
};

/* A segment whose entries are being added, last first. */
struct work {
    struct program *p;
    const struct segment *segment;
    struct scope scope;
    size_t tokens; /* of the segment's, still to add */
};

static inline uint32_t bit(unsigned place)
{
    return (uint32_t)1 << place;
}

static inline struct flow to(struct step *step)
{
    return (struct flow){step, 0};
}

/* Steps are made first, and put before all others once what follows them is in the program. */
struct step *des_new_step(const struct work *w, struct flow flow);
struct step *des_add_token(const struct work *w, const struct token *token, struct flow flow);
struct step *des_prepend_silent(const struct work *w, struct step *step, const char *role);
struct step *des_add_silent(const struct work *w, struct flow flow, const char *role);

/* An entry for work that needs no bytes: the record before it, or else a cycle of its own. */
struct step *des_add_carrier(struct work *w, struct flow flow, const char *role);

/* A step's number */
void des_set_limit(const struct work *w, struct step *step, uint32_t limit);
void des_read_number(const struct work *w, struct step *step, unsigned bytes, hgum_error fault);

/* The container's start, with its count, selector or length. */
struct step *des_start_step(struct work *w, struct flow flow, hgum_error fault);
struct step *des_prepend_start(const struct work *w, struct step *start);

/* Its number is the bytes up to the end of the nearest length, or else of the packet. */
void des_measure_rest(const struct work *w, struct step *step);

/* What follows a step's number: vector tokens, or bytes to skip */
void des_take_vectors(const struct work *w, struct step *step, unsigned counts);
struct step *des_add_skip(const struct work *w, struct flow flow, uint32_t most, const char *role);

/* Padding up to a multiple of `align` from `origin`; des_add_padding adds none for 1. */
void des_take_padding(const struct work *w, struct step *step, struct origin *origin, unsigned align);
struct flow des_add_padding(const struct work *w, struct flow flow, struct origin *origin, unsigned align);

#endif
