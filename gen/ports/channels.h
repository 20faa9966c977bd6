/* A message as channels. The channels and their names follow from the schema alone; the token width decides
 * only how many lanes a channel has, and which tokens make one of its beats. */
#ifndef GEN_PORTS_CHANNELS_H
#define GEN_PORTS_CHANNELS_H

#include "gen/design.h"
#include "gen/ports/small.h"
#include "gen/text/names.h"

/* Lanes, or a Fixed's elements. */
struct repeat {
    size_t count;
    uint64_t stride; /* in bits */
    const struct repeat *outer;
};

/* The places in a beat where one type stands. */
struct items {
    uint64_t offset; /* of the first, in bits from its span's start */
    size_t count;
    const struct repeat *repeat; /* the innermost, or NULL for one item at every width */
};

enum field_role {
    FIELD_VALUE,   /* a port that is its bits */
    FIELD_PADDING, /* zeros, which a reader ignores */
    FIELD_CONST,
    FIELD_NUMBER, /* a count, a selector or a Sized's length. Its port, if it has one, follows from it. */
    FIELD_UNTIED, /* a port that lies in no span */
    FIELD_OTHER,  /* the first field of an "other" variant: a port that shares the selector's bits */
};

/* Items side by side, one for each lane and each element of a Fixed. */
struct field {
    enum field_role role;
    const char *name; /* of its port, or NULL */
    const char *doc;  /* or NULL */
    const char *meaning;
    const struct type *type; /* a scalar, the Bits that holds it, or a number's container */
    uint64_t bits;           /* of an item, as the port has it */
    bool is_signed;

    size_t span;
    struct items items;
    /* If not 0, an item lies in a big-endian number of this many bytes, from its bit `shift` up. */
    uint64_t swapped_bytes, shift;

    const struct segment *segment; /* whose number it is */
    size_t port;                   /* in a step: see beat_port() */
};

/* A beat's bytes are cut between fields into spans of about a token, each a wire. With one wire for a long
 * beat, Verilator takes memory for every pair of a field and a token. */
struct beat_span {
    uint64_t offset, bytes;
};

/* One token of a beat. */
struct piece {
    const struct token *token;
    uint64_t offset; /* in the beat */
    uint32_t bytes;
    uint32_t elements; /* in a vector token of a Fixed that is a field */
    bool final;        /* holds that Fixed's last element */
};

enum channel_kind {
    CHANNEL_RUN,      /* a run of fields, and the start of the container after it */
    CHANNEL_ELEMENTS, /* a container's fixed-size elements, in lanes */
};

struct channel {
    enum channel_kind kind;
    size_t index;
    struct part *part;
    /* The List or Rest whose elements start on this channel, which also carries its end; or NULL. */
    const struct part *list;
    bool is_hidden; /* it has nothing for a kernel, so the module serves it and it has no ports */

    const char *path; /* of the first thing in a beat */
    const char *stem, *valid, *ready;
    const char *count; /* of the lanes in use */
    const char *lanes_constant;
    unsigned lanes; /* 0 but for CHANNEL_ELEMENTS */
    bool is_vector; /* a beat is one vector token */

    struct field *fields;
    size_t field_count;
    uint64_t bytes;
    struct beat_span *spans;
    size_t span_count;

    struct piece *pieces;
    size_t piece_count;

    struct channel *beat;         /* of a step, or NULL if it never comes: see joins.h */
    const struct channel *source; /* of such a beat: its first step */
};

/* A run, which may be empty, and the container after it, if any. A Sized, an Open or an Aligned is no
 * container here: the run goes on into it, and out of it. */
struct part {
    size_t index;
    struct channel *head; /* NULL only before a Fixed, which has no start */

    const struct layout *container;
    const struct segment *segment; /* that has the container */
    const char *stem, *doc, *path;
    const char *number; /* the port of `head` that holds the length or variant, or NULL */
    unsigned number_bits;
    const char *last; /* the end mark; NULL for a List or Rest, which has `end` */
    const char *end;  /* high on the beat that stands in place of a List's next element */
    const struct token *end_token;

    /* The element's first part, or each variant's; NULL for a variant with no contents. Elements that come in
     * lanes are one part, whose head is `elements`. */
    struct part **bodies;
    size_t body_count;
    struct channel *elements;

    /* A token of each element whose `final` bit speaks of this container, or NULL. */
    const struct token *witness;
    bool witness_ends_element;

    /* Among steps. */
    bool is_joined;            /* its beat runs on through all of it */
    const struct part *around; /* the nearest small repeat whose elements it is in, or NULL */
    size_t rows;               /* its copies side by side in the beat, one for each element of those */
    size_t lanes;              /* a small repeat's most elements */
    size_t port;               /* its length or variant: see beat_port() */
    struct part *shown;        /* a large repeat's twin among the beats */
    const struct part *source; /* the way back from that */

    struct part *next;
};

struct channels {
    struct arena *arena;
    const struct design *design;
    struct part *root;
    struct channel **list; /* in the wire's order */
    size_t count;
    struct part **parts;
    size_t part_count;
    size_t most_pieces;
    struct channels *steps; /* that make these beats, or NULL */
    bool are_steps;
    const char *module_suffix; /* where the modules are only parts of the receiver and the sender; or NULL */
    struct scope *scope;       /* holds every port's name */
    struct scope *folded;      /* the same, for claim_in_any_case */
    bool has_twins;            /* two of those names differ only in case */
};

/* The channels of the typed ports around the design's engines. NULL after errors. */
const struct channels *channels_build(struct arena *arena, const struct design *design, struct diag *diag);

/* The same, before name_ports(). See join_steps() for `skips`. */
struct channels *channels_plan(struct arena *arena, const struct design *design, const bool *skips);

/* Its first stage and its last. */
struct channels *plain_channels(struct arena *arena, const struct design *design, bool are_steps);
void find_witnesses(struct channels *channels);

struct named_port {
    const char *name;
    uint64_t bits;
};

/* All that goes with the channel's valid, up to one with no name. */
const struct named_port *channel_ports(struct arena *arena, const struct channel *channel);

/* The port of a step's beat that has this number, from 1. NULL for 0. */
static inline const struct field *beat_port(const struct channel *step, size_t port)
{
    return port != 0 ? &step->beat->fields[port - 1] : NULL;
}

/* The step is some lanes of a small repeat. */
static inline bool is_in_words(const struct channel *step)
{
    return step->kind == CHANNEL_ELEMENTS && step->part->is_joined;
}

/* The sender has the kernel's word for which element is this repeat's last. */
static inline bool has_mark(const struct part *part)
{
    return part->elements || (part->shown && part->shown->elements);
}

struct part *new_part(struct channels *all);
struct channel *new_channel(struct channels *all, struct part *part, enum channel_kind kind);

/* The channel of the first beat from `part` on. */
static inline struct channel *first_channel(const struct part *part)
{
    while (!part->head)
        part = part->bodies[0];
    return part->head;
}

/* The last word of a selector's port. */
const char *selector_word(const struct layout *choice);
unsigned selector_bits(const struct layout *choice);

/* The sender checks values, and so puts an error code in each token that it flags. */
bool sender_has_own_codes(const struct channels *channels);

/* A variant's selector is its position. */
bool has_plain_selectors(const struct layout *choice);

/* A name that differs from every other of `scope` in more than case. `folded` holds those with no case. */
const char *claim_in_any_case(const struct channels *all, struct scope *scope, struct scope *folded,
                              const char *wanted);

/* The last step of channels_build. */
void name_ports(struct channels *channels, struct diag *diag);

/* Its own last step, which names the wires of any steps. */
void name_steps(struct channels *channels, struct diag *diag);

#endif
