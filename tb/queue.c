#include "tb/queue.h"

#include <stdlib.h>
#include <string.h>

#include "base/arena.h"

static void make_room(struct queue *queue, size_t count)
{
    if (queue->store != NULL) {
        memmove(queue->store, queue_at(queue, 0), queue->count * queue->item_size);
        queue->first = 0;
    }
    /* With half of it free, moves stay rare. */
    if (2 * count > queue->room || queue->store == NULL) {
        queue->room = 2 * count + 16;
        queue->store = allocated(realloc(queue->store, queue->room * queue->item_size));
    }
}

void *queue_add(struct queue *queue, const void *items, size_t count)
{
    uint8_t *end;

    if (queue->store == NULL || queue->first + queue->count + count > queue->room)
        make_room(queue, queue->count + count);
    end = queue->store + (queue->first + queue->count) * queue->item_size;
    queue->count += count;
    return items != NULL ? memcpy(end, items, count * queue->item_size)
                         : memset(end, 0, count * queue->item_size);
}

void queue_drop(struct queue *queue, size_t count)
{
    queue->first += count;
    queue->count -= count;
}

void queue_free(struct queue *queue)
{
    free(queue->store);
    *queue = (struct queue){.item_size = queue->item_size};
}
