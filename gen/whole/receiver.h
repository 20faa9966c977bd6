/* What the two files of a receiver with no engine share: receiver.c, and receiver_tail.c for a message's
 * tail. */
#ifndef GEN_WHOLE_RECEIVER_H
#define GEN_WHOLE_RECEIVER_H

#include "gen/whole/frame.h"

/* What a flow hands on. */
struct beat {
    const struct signal **values;          /* by slot */
    const struct signal **empty, **counts; /* by kind */
    const struct signal *is_head, *kind, *is_last, *ends, *marks, *id;
    struct fault fault, flaw;
};

struct receiver {
    struct frame frame;
    struct arena *arena;
    const struct whole *whole;
    unsigned head_bytes, total_bits;
};

/* Moves the beat from the flow `head`, whose walk ended at `end`, into `items`, which parses the tail too. */
void emit_receivers_tail(struct receiver *r, struct flow *head, const struct cursor *end, struct flow *items,
                         struct beat *beat);

#endif
