/* The serializer's ROM: its entry, which the cores get as hgum_ser_entry_t, and the tables beside it. */
#ifndef GEN_ROM_SER_ENTRY_H
#define GEN_ROM_SER_ENTRY_H

#include "hgum_rom.h"
#include "idl/layout.h"

/* X(name, NAME, C type, bits). A level counts one container's elements; a set of levels, of Sizeds or of
 * origins is a mask, with the outermost in bit 0. "List" stands for a Rest too. */
#define SER_COLUMNS(X)                                                                                       \
    /* What it takes and writes */                                                                           \
    X(first, FIRST, uint8_t, 1)   /* starts the message */                                                   \
    X(silent, SILENT, uint8_t, 1) /* has no token */                                                         \
    X(kind, KIND, uint8_t, 2)                                                                                \
    X(bytes, BYTES, uint16_t, 9)               /* written on prefix and framed, unless it is a vector */     \
    X(suffix_bytes, SUFFIX_BYTES, uint16_t, 9) /* the same on suffix */                                      \
    X(room, ROOM, uint8_t, 3)                  /* the bytes of a trailer that fit beside those */            \
    X(yields, YIELDS, uint8_t, 1)              /* a wider one may displace its last bytes, */                \
    X(slack, SLACK, uint8_t, 2)                /* which end this far below the top lane */                   \
    X(size_slot, SIZE_SLOT, uint8_t, 8) /* a vector's element size, by its place among the schema's */       \
    X(list, LIST, uint8_t, 1)           /* it is a List's vector */                                          \
    /* The container that it starts */                                                                       \
    X(counted, COUNTED, uint8_t, 1)         /* has a count in the token */                                   \
    X(count_slot, COUNT_SLOT, uint16_t, 16) /* how to read that, or a length */                              \
    X(bounded, BOUNDED, uint8_t, 1)         /* it may not be above `limit` */                                \
    X(limit, LIMIT, uint32_t, 32)                                                                            \
    X(selects, SELECTS, uint8_t, 1)           /* has a selector in the token */                              \
    X(choice_slot, CHOICE_SLOT, uint16_t, 16) /* how to read that */                                         \
    X(constant, CONSTANT, uint8_t, 1)         /* has `literal` for its count or bound */                     \
    X(literal, LITERAL, uint32_t, 32)                                                                        \
    X(opens, OPENS, uint32_t, 32)           /* the level that counts its elements */                         \
    X(first_index, FIRST_INDEX, uint8_t, 2) /* of that level, unless it is counted */                        \
    X(tallies, TALLIES, uint8_t, 1)         /* or they come in vectors, which the tally counts */            \
    X(child, CHILD, uint16_t, 14)           /* its first element's entry, or its table of variants */        \
    X(repeats_at, REPEATS_AT, uint32_t, 32) /* the level whose later elements start at `child` */            \
    /* When it is done */                                                                                    \
    X(closes, CLOSES, uint32_t, 32)               /* the levels whose element ends here */                   \
    X(next, NEXT, uint16_t, 14)                   /* if none of them has another */                          \
    X(awaits, AWAITS, uint32_t, 32)               /* those that must have none, for a trailer or `seals` */  \
    X(trailer_bytes, TRAILER_BYTES, uint8_t, 3)   /* of the *trailer* that suffix then writes, */            \
    X(reads, READS, uint32_t, 32)                 /* which is this level's count, */                         \
    X(reads_tally, READS_TALLY, uint8_t, 1)       /* or the tally's, */                                      \
    X(selector, SELECTOR, uint8_t, 8)             /* or this, or with `selects` the token's */               \
    X(enclosed, ENCLOSED, uint8_t, 1)             /* and a variant ends with that container, */              \
    X(outer_selector, OUTER_SELECTOR, uint8_t, 8) /* so this follows */                                      \
    X(seals, SEALS, uint32_t, 32)                 /* the Sizeds that then end */                             \
    /* If it is the first of a List's element, and so also takes the List's end token */                     \
    X(head, HEAD, uint8_t, 1)                                                                                \
    X(heads, HEADS, uint32_t, 32)               /* the List's level */                                       \
    X(capped, CAPPED, uint8_t, 1)               /* the List has a "max" */                                   \
    X(gathers, GATHERS, uint8_t, 1)             /* its elements share frames */                              \
    X(depth, DEPTH, uint8_t, 8)                 /* the level in a frame header here */                       \
    X(exit_closes, EXIT_CLOSES, uint32_t, 32)   /* at its end, these five stand for `closes`, */             \
    X(exit, EXIT, uint16_t, 14)                 /* `next`, */                                                \
    X(exit_enclosed, EXIT_ENCLOSED, uint8_t, 1) /* `enclosed`, */                                            \
    X(exit_selector, EXIT_SELECTOR, uint8_t, 8) /* `outer_selector` */                                       \
    X(exit_seals, EXIT_SEALS, uint32_t, 32)     /* and `seals` */                                            \
    /* For "$wire" alone */                                                                                  \
    X(measures, MEASURES, uint32_t, 32) /* the Sized whose length is in its token */                         \
    X(plus, PLUS, uint32_t, 32)                                                                              \
    X(marks, MARKS, uint32_t, 32)           /* the origin that lies after its bytes */                       \
    X(pads, PADS, uint8_t, 1)               /* it writes zeros, */                                           \
    X(origin, ORIGIN, uint8_t, 5)           /* until the bytes since this origin */                          \
    X(align_mask, ALIGN_MASK, uint32_t, 32) /* have none of these bits */                                    \
    X(nul, NUL, uint8_t, 1)                 /* at least one; on a start, its count includes that */          \
    /* For an abort here */                                                                                  \
    X(may_end, MAY_END, uint8_t, 1) /* the bytes before it may be a whole message, */                        \
    X(loops, LOOPS, uint32_t, 32)   /* unless one of these levels has another element */

struct ser_entry {
#define SER_ENTRY_MEMBER(name, upper, type, bits) type name;
    SER_COLUMNS(SER_ENTRY_MEMBER)
#undef SER_ENTRY_MEMBER
};

/* One way to read a count, length or selector from a token. Containers that read theirs alike share it. */
struct number_slot {
    unsigned offset;
    const struct layout *container;
    const char *path;      /* of one of them */
    const bool *has_steps; /* for each arm of a choice */
};

struct number_slots {
    struct number_slot *items;
    size_t count;
};

/* What the serializer's wrapper needs beside the entries. */
struct ser_tables {
    struct number_slots counts, choices;
    unsigned trailer_bytes; /* of the widest */
    bool appends;           /* a message's last trailer goes with its last piece */
    unsigned origins, align_bits;
    unsigned lengths, length_bits[HGUM_MAX_LEVELS];
    uint64_t end_padding; /* no less than the most that can end a message */
};

#endif
