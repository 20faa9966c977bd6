/* The schema as the engines see it: structs inlined, fixed-size data as leaves, containers as inner nodes,
 * and the tokens that carry each. */
#ifndef GEN_ROM_TREE_H
#define GEN_ROM_TREE_H

#include "hgum_rom.h"
#include "idl/layout.h"

/* The way down through inlined structs, from the start of a message, an element or a variant. */
struct descent {
    const struct descent *outer;
    const struct member *member;
    bool is_first; /* in its struct */
};

/* A fixed-size field that is no struct. A Fixed that fits a token is one, and so is padding of a known size.
 */
struct leaf {
    const char *path;  /* "/docs/elem/id"; "/" for a message that is one leaf */
    const char *place; /* "Doc.id" */
    const char *doc;   /* or NULL */
    const struct descent *descent;
    const struct layout *layout;
    uint64_t offset; /* in its run */
    const char *offset_name;
};

struct token {
    hgum_token_kind kind;
    uint32_t tag;
    size_t index;     /* among the tree's tokens */
    const char *path; /* its first field's, else its container's /start, /elem or /end */
    const char *name; /* of its tag, in C and in Verilog */
    uint64_t offset;  /* of its first byte in its run */
    uint32_t bytes; /* of that run; a start's count or selector follows them. For a vector, one element's. */
    uint32_t lanes; /* a vector's most elements */
    bool continues; /* among field tokens, a further piece of a wide field, under the same tag */
    uint64_t field_offset; /* of its first byte in its first field */
    const char *place;
    struct segment *segment;
};

/* A run of neighbouring leaves, which may be empty, and the container after it, if any. */
struct segment {
    /* Where its place is not known until the message comes: padding with no token goes before it, up to a
     * multiple of this from the nearest origin. Else 1. */
    unsigned align;
    struct leaf *leaves;
    size_t leaf_count;
    uint64_t run_bytes;

    /* In order. The last is the container's start, if that has a token: a Fixed has none among wide tokens,
     * and a region only with a length.
     */
    struct token **tokens;
    size_t token_count;

    const struct layout *container; /* a choice, a region, or a repeat that is no leaf; or NULL */
    const char *path, *place, *doc;
    const struct descent *descent;
    const char *number_name; /* of its count's or selector's offset, if its start shows one from the wire */

    /* The element's first segment, or each variant's; NULL for one with no bytes. An "other" variant's leaves
     * out its first field, which the start holds. An Optional has two variants. Where `vector` is set, the
     * element is one run, which has no tokens of its own. */
    struct segment **bodies;
    size_t body_count;
    struct token *vector;
    unsigned element_align; /* as `align`, for the padding before the first of any fixed-size elements */
    bool may_be_missing;    /* an Optional that is absent if the bytes end before it. Its start has no run. */
    struct token *end;      /* a List's or a Rest's; among field tokens, also any whose /end has a tag */

    struct segment *next, *previous;
    struct segment *parent; /* whose container holds this one, or NULL */
};

struct tree_options {
    unsigned token_bytes;
    bool field_tokens;
    const char *tags_path; /* or NULL */
    bool may_widen;        /* `token_bytes` is only a default */
};

struct tree {
    struct tree_options options;
    struct segment *root;
    struct token **tokens; /* all of them, in the schema's order */
    size_t token_count;
    unsigned tag_bits;
    bool one_wire; /* the schema has "$wire" */

    /* Each `align` or `element_align` that is no power of two, once */
    unsigned odd_aligns[SCHEMA_MAX_BOUNDARY], odd_count;
};

/* The options' token width; or, if that may widen, enough for each count, selector and length. */
unsigned tree_token_bytes(const struct schema *schema, const struct tree_options *options);

/* NULL after errors. `name` starts the tags' names. */
const struct tree *tree_build(struct arena *arena, const struct schema *schema, const char *name,
                              const struct tree_options *options, struct diag *diag);

void report_rom_too_large(const struct schema *schema, const struct tree_options *options, struct diag *diag);

/* Escapes `name` as a JSON Pointer does, so that it cannot pass for two. */
const char *path_below(struct arena *arena, const char *path, const char *name);

const char *token_kind_name(hgum_token_kind kind);

/* A List or a Rest: its start shows no count, and it has an end token. */
static inline bool has_no_count(const struct layout *container)
{
    return container->counting == COUNT_FRAMES || container->counting == COUNT_TO_END;
}

/* The bits that hold every number up to `largest`; at least one. */
static inline unsigned bits_for(uint64_t largest)
{
    unsigned bits = 1;
    while ((largest >>= 1) != 0)
        bits++;
    return bits;
}

#endif
