/* Writes a message again as any sender might: on framed, with frames cut at random and with filler. */
#ifndef CLI_SIM_VERIFY_REFRAME_H
#define CLI_SIM_VERIFY_REFRAME_H

#include "idl/input.h"
#include "idl/schema.h"
#include "tb/queue.h"

/* Where a count, selector or frame header stands. */
struct number_place {
    size_t offset;
    unsigned size;
    uint32_t limit;
};

struct reframing {
    bool framed;
    bool overfill; /* give a container that is at its "max" one element more */
    unsigned bus_bytes;
    uint64_t *seed;
    struct queue *flushes; /* if not NULL, takes the number of beats before each flush, as size_t */

    struct queue bytes;
    struct queue numbers; /* of struct number_place */
};

/* Fills the two queues from the message's prefix bytes. */
void reframe(struct reframing *r, const struct type *type, const struct bytes *value);

#endif
