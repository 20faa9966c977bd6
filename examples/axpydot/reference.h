/* The whole computation in plain C, and inputs for it. */
#ifndef AXPYDOT_REFERENCE_H
#define AXPYDOT_REFERENCE_H

#include "../seeded.h"
#include "product.h"
#include "vectors.h"

static inline bool axpydot_answers(const product_message *product, const vectors_message *vectors)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < vectors->items.count; i++) {
        const vectors_Triple *item = &vectors->items.items[i];
        sum += (uint64_t)((item->w - (int64_t)vectors->a * item->v) * item->u);
    }
    return product->sum == (int64_t)sum && product->job.id == vectors->job.id &&
           product->job.owner == vectors->job.owner;
}

static inline int16_t axpydot_number(uint64_t *seed)
{
    return (int16_t)((int32_t)seeded_below(seed, 65536) - 32768);
}

/* Fills `items` with seeded values, and returns the message that holds them. */
static inline vectors_message axpydot_fill(vectors_Triple *items, size_t count, uint64_t seed)
{
    for (size_t i = 0; i < count; i++) {
        items[i].w = axpydot_number(&seed);
        items[i].v = axpydot_number(&seed);
        items[i].u = axpydot_number(&seed);
    }
    return (vectors_message){
        .job = {.id = (uint32_t)count, .owner = 1}, .a = axpydot_number(&seed), .items = {items, count}};
}

#endif
