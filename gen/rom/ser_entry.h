/* The serializer's ROM: its entry, which the cores get as hgum_ser_entry_t, and the tables beside it. */
#ifndef GEN_ROM_SER_ENTRY_H
#define GEN_ROM_SER_ENTRY_H

#include "hgum_rom.h"
#include "idl/layout.h"

/* X(name, C type, bits). A level counts one container's elements; a set of levels, of Sizeds or of
 * origins is a mask, with the outermost in bit 0. "List" stands for a Rest too. */
#define SER_COLUMNS(X)                                                                                       \
    /* What it takes and writes */                                                                           \
    X(first, uint8_t, 1)  /* starts the message */                                                           \
    X(silent, uint8_t, 1) /* has no token */                                                                 \
    X(kind, uint8_t, 2)                                                                                      \
    X(bytes, uint16_t, 9)        /* written on prefix and framed, unless it is a vector */                   \
    X(suffix_bytes, uint16_t, 9) /* the same on suffix */                                                    \
    X(room, uint8_t, 3)          /* the bytes of a trailer that fit beside those */                          \
    X(yields, uint8_t, 1)        /* a wider one may displace its last bytes, */                              \
    X(slack, uint8_t, 2)         /* which end this far below the top lane */                                 \
    X(size_slot, uint8_t, 8)     /* a vector's element size, by its place among the schema's */              \
    X(list, uint8_t, 1)          /* it is a List's vector */                                                 \
    /* The container that it starts */                                                                       \
    X(counted, uint8_t, 1)      /* has a count in the token */                                               \
    X(count_slot, uint16_t, 16) /* how to read that, or a length */                                          \
    X(bounded, uint8_t, 1)      /* it may not be above `limit` */                                            \
    X(limit, uint32_t, 32)                                                                                   \
    X(selects, uint8_t, 1)       /* has a selector in the token */                                           \
    X(choice_slot, uint16_t, 16) /* how to read that */                                                      \
    X(constant, uint8_t, 1)      /* has `literal` for its count or bound */                                  \
    X(literal, uint32_t, 32)                                                                                 \
    X(opens, uint32_t, 32)      /* the level that counts its elements */                                     \
    X(first_index, uint8_t, 2)  /* of that level, unless it is counted */                                    \
    X(tallies, uint8_t, 1)      /* or they come in vectors, which the tally counts */                        \
    X(child, uint16_t, 14)      /* its first element's entry, or its table of variants */                    \
    X(repeats_at, uint32_t, 32) /* the level whose later elements start at `child` */                        \
    /* When it is done */                                                                                    \
    X(closes, uint32_t, 32)       /* the levels whose element ends here */                                   \
    X(next, uint16_t, 14)         /* if none of them has another */                                          \
    X(awaits, uint32_t, 32)       /* those that must have none, for a trailer or `seals` */                  \
    X(trailer_bytes, uint8_t, 3)  /* of the *trailer* that suffix then writes, */                            \
    X(reads, uint32_t, 32)        /* which is this level's count, */                                         \
    X(reads_tally, uint8_t, 1)    /* or the tally's, */                                                      \
    X(selector, uint8_t, 8)       /* or this, or with `selects` the token's */                               \
    X(enclosed, uint8_t, 1)       /* and a variant ends with that container, */                              \
    X(outer_selector, uint8_t, 8) /* so this follows */                                                      \
    X(seals, uint32_t, 32)        /* the Sizeds that then end */                                             \
    /* If it is the first of a List's element, and so also takes the List's end token */                     \
    X(head, uint8_t, 1)                                                                                      \
    X(heads, uint32_t, 32)       /* the List's level */                                                      \
    X(capped, uint8_t, 1)        /* the List has a "max" */                                                  \
    X(gathers, uint8_t, 1)       /* its elements share frames */                                             \
    X(depth, uint8_t, 8)         /* the level in a frame header here */                                      \
    X(exit_closes, uint32_t, 32) /* at its end, these five stand for `closes`, */                            \
    X(exit, uint16_t, 14)        /* `next`, */                                                               \
    X(exit_enclosed, uint8_t, 1) /* `enclosed`, */                                                           \
    X(exit_selector, uint8_t, 8) /* `outer_selector` */                                                      \
    X(exit_seals, uint32_t, 32)  /* and `seals` */                                                           \
    /* For "$wire" alone */                                                                                  \
    X(measures, uint32_t, 32) /* the Sized whose length is in its token */                                   \
    X(plus, uint32_t, 32)                                                                                    \
    X(marks, uint32_t, 32)      /* the origin that lies after its bytes */                                   \
    X(pads, uint8_t, 1)         /* it writes zeros, */                                                       \
    X(origin, uint8_t, 5)       /* until the bytes since this origin */                                      \
    X(align_mask, uint32_t, 32) /* are a multiple of one more than this */                                   \
    X(nul, uint8_t, 1)          /* at least one; on a start, its count includes that */                      \
    /* For an abort here */                                                                                  \
    X(may_end, uint8_t, 1) /* the bytes before it may be a whole message, */                                 \
    X(loops, uint32_t, 32) /* unless one of these levels has another element */

struct ser_entry {
#define SER_ENTRY_MEMBER(name, type, bits) type name;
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
    unsigned sizes[HGUM_MAX_TOKEN_BYTES], size_count; /* of the elements in vector tokens, once each */
    unsigned trailer_bytes;                           /* of the widest */
    bool appends;                                     /* a message's last trailer goes with its last piece */
    unsigned origins, align_bits;
    unsigned lengths, length_bits[HGUM_MAX_LEVELS];
    uint64_t end_padding; /* no less than the most that can end a message */
};

#endif
