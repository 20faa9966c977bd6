/* A schema under a set of options: everything that the emitters need, worked out before any of them runs. */
#ifndef GEN_DESIGN_H
#define GEN_DESIGN_H

#include "gen/rom/rom.h"
#include "gen/text/output.h"
#include "hgum_wire.h"

#define MOST_LANES 64

struct design_options {
    const char *name;
    unsigned bus_bytes; /* of the engines */
    struct tree_options tokens;
    unsigned id_bits;     /* 0 for no tid */
    unsigned frame_words; /* of the frame buffer, in bus words */
    bool partial_beats;   /* the deserializer takes them inside a packet */
    bool padding;         /* the deserializer takes bytes after a message's end */
    bool whole;           /* the typed ports give a small value in one beat */
    bool link;            /* with the link layer's files */
    unsigned lanes;       /* 0 for no spreader and collector */
    unsigned outer_bytes; /* with lanes: the bus that is spread over them */
};

/* The width of each lane of a bus. */
static inline unsigned lane_bytes(unsigned bus_bytes)
{
    return bus_bytes < 16 ? bus_bytes : 16;
}

/* The width of the bus that a host or a link sees. */
static inline unsigned outer_bus_bytes(const struct design_options *options)
{
    return options->lanes != 0 ? options->outer_bytes : options->bus_bytes;
}

struct design {
    struct design_options options;
    const struct schema *schema;
    const struct tree *tree;
    const struct rom *des, *ser;
    unsigned tuser_bits;   /* of a token port */
    unsigned buffer_depth; /* of the frame buffer, in tokens. A frame closes at three quarters of it. */
};

/* NULL after errors. */
const struct design *design_build(struct arena *arena, const struct schema *schema,
                                  const struct design_options *options, struct diag *diag);

/* Adds every file that `hgum gen` writes. NAME.f lists each .v and .sv file added before it. */
bool design_emit(struct arena *arena, struct output *output, const struct design *design, struct diag *diag);

/* What the C tokenizer walks. */
static inline hgum_rom design_c_rom(const struct design *design)
{
    const struct des_tables *tables = &design->des->des;

    return (hgum_rom){.entries = (const hgum_entry *)design->des->entries,
                      .places = tables->places,
                      .shapes = tables->shapes,
                      .arms = tables->arms,
                      .place_count = (uint32_t)tables->place_count,
                      .shape_count = (uint32_t)tables->shape_count,
                      .arm_count = (uint32_t)tables->arm_count,
                      .token_bytes = design->options.tokens.token_bytes,
                      .most_count = design->schema->one_wire ? UINT32_MAX : HGUM_COUNT_MAX};
}

#endif
