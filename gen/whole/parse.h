/* The logic from a beat's bytes to its ports and its faults. */
#ifndef GEN_WHOLE_PARSE_H
#define GEN_WHOLE_PARSE_H

#include "gen/whole/walk.h"

struct parser {
    struct walk walk;
    const struct signal *bytes;    /* byte 0 is lowest */
    const struct signal *size;     /* those that are there */
    const struct signal *is_short; /* an element lacks some of its bytes; NULL if only `size` tells */
    bool is_early;                 /* `size` tells nothing of bytes past the beat's most */

    const struct signal ***values; /* by slot, then by instance; NULL after the last */
    const struct signal **empty;   /* by kind: the message has that tail, with no element */
};

struct parser parser_new(struct flow *flow, const struct whole *whole, const struct signal *bytes,
                         const struct signal *size);

/* Finds all faults but those of the packet's size against the cursor's END. */
struct cursor parse_beat(struct parser *p, const struct shape *shape, const struct signal *active);

/* Returns the count of the lanes in use. */
const struct signal *parse_lanes(struct parser *p, const struct tail *tail, const struct signal *active);

/* Sets `values`, by slot, for each slot that the parser has met: its instances side by side. */
void parse_values(struct parser *p, const struct whole *whole, const struct signal **values);

/* The first fault that it has found, and the first flaw. `flaws` are those of an earlier flow, and `is_final`
 * says that no later one follows. */
struct fault parse_faults(struct parser *p, struct faults flaws, bool is_final, struct fault *first_flaw);

/* From an element's first bytes. It is right if the element is good, and covers the ruler's number if not. */
struct place parse_size(struct flow *f, const struct ruler *ruler, uint64_t most, const struct signal *bytes);

#endif
