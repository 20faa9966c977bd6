/* The layout of the deserializer's ROM entry and of a token's tuser. The compiler, the C tokenizer and,
 * through hgum_pkg.sv, the RTL all take it from here. docs/architecture.md says how the engines walk a ROM.
 */
#ifndef HGUM_ROM_H
#define HGUM_ROM_H

#include <stdint.h>

/* Changes with either layout, or with what a core expects of its wrapper. */
#define HGUM_ROM_VERSION 2

#define HGUM_MAX_TOKEN_BYTES 256U
#define HGUM_MAX_LEVELS 32U
#define HGUM_MAX_ROM_ENTRIES 16384U

/* X(NAME, code) */
#define HGUM_TOKEN_KINDS(X)                                                                                  \
    X(RECORD, 0) /* fixed-size fields */                                                                     \
    X(START, 1)  /* a container's start, after any fields that share its token */                            \
    X(VECTOR, 2) /* fixed-size elements */                                                                   \
    X(END, 3)    /* a container's end */

/* X(NAME, lowest bit). The element count takes all the bits from its own up. */
#define HGUM_TUSER_FIELDS(X)                                                                                 \
    X(KIND, 0)                                                                                               \
    X(FINAL, 2) /* of an Array's or Fixed's last element */                                                  \
    X(FLUSH, 3)                                                                                              \
    X(ERROR, 4)                                                                                              \
    X(COUNT, 5)

/* X(name, C type, bits). A level is a place on the stack of counts. Lengths, and origins for padding,
 * have stacks of their own. A column of 32 bits that names places on a stack is a mask. */
#define HGUM_ROM_COLUMNS(X)                                                                                  \
    /* Its token */                                                                                          \
    X(silent, uint8_t, 1) /* has none */                                                                     \
    X(kind, uint8_t, 2)                                                                                      \
    X(tag, uint32_t, 32)                                                                                     \
    X(bytes, uint16_t, 9)   /* that it takes, with any number */                                             \
    X(shown, uint16_t, 9)   /* bytes in the token */                                                         \
    X(lanes, uint16_t, 9)   /* elements in it, where the schema fixes them */                                \
    X(is_final, uint8_t, 1) /* holds a Fixed's last element */                                               \
    X(marks, uint32_t, 32)  /* the level of the Array that it is in */                                       \
    X(absent, uint8_t, 1)   /* is a missing Optional's, and shows a selector of 0 */                         \
    /* Its number, from one of five sources; else 0 */                                                       \
    X(reads, uint8_t, 1)      /* the bytes, at `place` */                                                    \
    X(constant, uint8_t, 1)   /* `literal` */                                                                \
    X(measures, uint32_t, 32) /* what is left of this length */                                              \
    X(probes, uint8_t, 1)     /* what is left of the packet */                                               \
    X(pads, uint32_t, 32)     /* the padding from this origin; it is `literal` at most */                    \
    X(place, uint16_t, 11)                                                                                   \
    X(literal, uint32_t, 32)                                                                                 \
    X(list, uint8_t, 1)  /* a List's: on framed, both start and end read a header */                         \
    X(depth, uint8_t, 8) /* the Lists or Rests around it */                                                  \
    /* The number's checks */                                                                                \
    X(fault, uint8_t, 5)   /* the error code if one fails */                                                 \
    X(bounded, uint8_t, 1) /* it is at most `limit` */                                                       \
    X(limit, uint32_t, 32)                                                                                   \
    X(not_zero, uint8_t, 1)                                                                                  \
    X(spends, uint8_t, 1)  /* `limit` is on the sum over a List or Rest */                                   \
    X(resumes, uint8_t, 1) /* and an earlier entry began that sum */                                         \
    /* What the number counts: a sweep is that many fixed-size elements, or bytes to skip */                 \
    X(sweeps, uint8_t, 1) /* a sweep of `shape` follows; with `reads`, after what it `pads` */               \
    X(shape, uint16_t, 10)                                                                                   \
    X(skips, uint8_t, 1) /* the sweep has no tokens */                                                       \
    X(vector_tag, uint32_t, 32)                                                                              \
    X(finishes, uint8_t, 1) /* the sweep's last token is final */                                            \
    X(opens, uint32_t, 32)  /* the level that counts its elements */                                         \
    X(begins, uint32_t, 32) /* the length that it is, with `literal` as its "plus" */                        \
    /* Lengths and origins */                                                                                \
    X(lengths, uint32_t, 32) /* that its bytes count against */                                              \
    X(fills, uint32_t, 32)   /* the length that must be used up here */                                      \
    X(anchors, uint32_t, 32) /* the origin that lies after its bytes */                                      \
    /* Where to go on */                                                                                     \
    X(descends, uint8_t, 1) /* to `child`, unless the number is 0 */                                         \
    X(variants, uint8_t, 8) /* to `child` plus these bits of the variant's number */                         \
    X(map, uint16_t, 14)    /* not 0: that number is not the selector, but its arm's */                      \
    X(vacant, uint8_t, 1)   /* stands for a variant with no contents */                                      \
    X(closes, uint32_t, 32) /* else round the innermost of these with an element left */                     \
    X(child, uint16_t, 14)                                                                                   \
    X(next, uint16_t, 14)  /* else here; 0 ends the message */                                               \
    X(may_end, uint8_t, 1) /* its number says whether any token follows */                                   \
    X(tail, uint8_t, 1)    /* is silent, and no token need follow */

typedef enum hgum_token_kind {
#define HGUM_TOKEN_KIND(name, code) HGUM_##name = (code),
    HGUM_TOKEN_KINDS(HGUM_TOKEN_KIND)
#undef HGUM_TOKEN_KIND
    HGUM_TOKEN_KIND_COUNT
} hgum_token_kind;

enum {
#define HGUM_TUSER_FIELD(name, bit) HGUM_TUSER_##name = (bit),
    HGUM_TUSER_FIELDS(HGUM_TUSER_FIELD)
#undef HGUM_TUSER_FIELD
    HGUM_TUSER_KIND_BITS = HGUM_TUSER_FINAL - HGUM_TUSER_KIND
};

/* For the C tokenizer alone: what it needs to pass an ordinary entry at once. All 0 for any other. */
typedef struct hgum_shortcut {
    uint16_t reach;  /* the bytes that must be at hand */
    uint16_t offset; /* of its number, which is little-endian */
    uint32_t mask, most;
} hgum_shortcut;

typedef struct hgum_entry {
#define HGUM_ENTRY_MEMBER(name, type, bits) type name;
    HGUM_ROM_COLUMNS(HGUM_ENTRY_MEMBER)
#undef HGUM_ENTRY_MEMBER
    hgum_shortcut shortcut;
} hgum_entry;

/* Goes before a definition that gives some members by name, which C++ before C++20 takes as an extension. */
#if defined(__cplusplus) && (defined(__GNUC__) || defined(__clang__))
#define HGUM_BY_NAME _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"") __extension__
#else
#define HGUM_BY_NAME
#endif

/* Where a count, selector or length lies in its token. */
typedef struct hgum_rom_place {
    uint8_t offset, bytes, big_endian;
} hgum_rom_place;

/* X(NAME, code): what the number before a sweep counts. */
#define HGUM_COUNTINGS(X)                                                                                    \
    X(COUNTS_ELEMENTS, 0)                                                                                    \
    X(COUNTS_NUL, 1) /* the elements, and a zero byte that is no part of the sweep */                        \
    X(COUNTS_BYTES, 2)

enum {
#define HGUM_COUNTING(name, code) HGUM_##name = (code),
    HGUM_COUNTINGS(HGUM_COUNTING)
#undef HGUM_COUNTING
    HGUM_COUNTING_COUNT
};

/* How a sweep of fixed-size elements is cut into vector tokens. */
typedef struct hgum_rom_shape {
    uint16_t size, lanes; /* an element's bytes, and the elements in a full token */
    uint16_t counts;
} hgum_rom_shape;

/* A variant of a Union whose selectors are not the variants' numbers. Any other selector gives variant 0. */
typedef struct hgum_rom_arm {
    uint32_t selector;
    uint16_t map, variant;
} hgum_rom_arm;

/* The deserializer's ROM, and the tables that its entries name rows of. */
typedef struct hgum_rom {
    const hgum_entry *entries;
    const hgum_rom_place *places;
    const hgum_rom_shape *shapes;
    const hgum_rom_arm *arms; /* by their `map` */
    uint32_t place_count, shape_count, arm_count;
    uint32_t token_bytes;
    uint32_t most_count; /* without a bound */
} hgum_rom;

#endif
