/* A first-in, first-out queue of items of one size, which lie side by side. */
#ifndef TB_QUEUE_H
#define TB_QUEUE_H

#include <stddef.h>
#include <stdint.h>

/* Start from one that has only `item_size` set. */
struct queue {
    size_t item_size;
    size_t count;
    size_t first, room;
    uint8_t *store;
};

/* Adds copies of the items, or zeroed ones for NULL, and returns the first. Earlier items may move. Running
 * out of memory ends the program. */
void *queue_add(struct queue *queue, const void *items, size_t count);

/* Takes items from the front. */
void queue_drop(struct queue *queue, size_t count);

/* Leaves the queue empty, and fit for use. */
void queue_free(struct queue *queue);

static inline void *queue_at(const struct queue *queue, size_t index)
{
    return queue->store + (queue->first + index) * queue->item_size;
}

#endif
