/* Copies and compares messages' bytes. Empty ones need have no data. */
#ifndef TB_BYTES_H
#define TB_BYTES_H

#include "base/input.h"
#include "tb/queue.h"
#include "tb/shim/hgum_recode.h"

/* The copy has data even if it is empty. */
struct bytes bytes_copy(struct arena *arena, struct bytes bytes);

bool bytes_equal(struct bytes a, struct bytes b);

/* A view of a queue of bytes, which is good until that grows. */
static inline struct bytes queue_bytes(const struct queue *queue)
{
    return (struct bytes){queue_at(queue, 0), queue->count};
}

/* Empty after an error. */
static inline struct bytes recoded_bytes(struct recoded recoded)
{
    return (struct bytes){recoded.data, recoded.data != NULL ? recoded.size : 0};
}

#endif
