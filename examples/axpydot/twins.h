/* Each kernel in C. A twin reads and writes the same wires as its kernel, so either can stand in for the
 * other. What it returns is good until its next call. */
#ifndef AXPYDOT_TWINS_H
#define AXPYDOT_TWINS_H

#include "../host.h"
#include "pairs.h"
#include "product.h"
#include "vectors.h"

#define TWIN_MAX_ITEMS 100000

static inline hgum_message axpy_twin(hgum_message in)
{
    static vectors_Triple triples[TWIN_MAX_ITEMS + 1];
    static pairs_Pair items[TWIN_MAX_ITEMS + 1];
    static uint8_t out[HOST_MAX_MESSAGE];
    vectors_message vectors;

    host_check(vectors_decode(&vectors, HGUM_PREFIX, in.bytes, in.size, triples, sizeof triples).error,
               "axpy");
    for (size_t i = 0; i < vectors.items.count; i++) {
        const vectors_Triple *item = &vectors.items.items[i];
        items[i] = (pairs_Pair){.z = item->w - vectors.a * item->v, .u = item->u};
    }

    const pairs_message pairs = {.items = {items, vectors.items.count}};
    const hgum_result result = pairs_encode(&pairs, HGUM_FRAMED, out, sizeof out);
    return host_encoded(out, result.error, result.size);
}

static inline hgum_message dot_twin(hgum_message in)
{
    static pairs_Pair items[TWIN_MAX_ITEMS + 1];
    static uint8_t out[sizeof(product_message)];
    pairs_message pairs;
    uint64_t sum = 0;

    host_check(pairs_decode(&pairs, HGUM_FRAMED, in.bytes, in.size, items, sizeof items).error, "dot");
    for (size_t i = 0; i < pairs.items.count; i++)
        sum += (uint64_t)((int64_t)pairs.items.items[i].z * pairs.items.items[i].u);

    const product_message product = {.sum = (int64_t)sum};
    const hgum_result result = product_encode(&product, HGUM_SUFFIX, out, sizeof out);
    return host_encoded(out, result.error, result.size);
}

#endif
