/* Sends vectors through axpy and dot, and checks each answer against plain C.
 *
 *     host axpydot|axpy|dot ADDRESS     that module is at ADDRESS, and a C twin does any other step
 *     host                              twins do both */
#include <inttypes.h>
#include <string.h>

#include "../host.h"
#include "pairs.h"
#include "pairs_link.h"
#include "product.h"
#include "product_link.h"
#include "reference.h"
#include "vectors_link.h"

#define MAX_ITEMS 100000

/* A twin is a kernel in C, on the same wires. What it returns is good until its next call. All three schemas
 * import Job, so it is one C type. */
static hgum_message axpy_twin(hgum_message in)
{
    static vectors_Triple triples[MAX_ITEMS + 1];
    static pairs_Pair items[MAX_ITEMS + 1];
    static uint8_t out[HOST_MAX_MESSAGE];
    vectors_message vectors;

    host_check(vectors_decode(&vectors, HGUM_PREFIX, in.bytes, in.size, triples, sizeof triples).error,
               "axpy");
    for (size_t i = 0; i < vectors.items.count; i++) {
        const vectors_Triple *item = &vectors.items.items[i];
        items[i] = (pairs_Pair){.z = item->w - vectors.a * item->v, .u = item->u};
    }

    const pairs_message pairs = {.job = vectors.job, .items = {items, vectors.items.count}};
    const hgum_result result = pairs_encode(&pairs, HGUM_FRAMED, out, sizeof out);
    return host_encoded(out, result.error, result.size);
}

static hgum_message dot_twin(hgum_message in)
{
    static pairs_Pair items[MAX_ITEMS + 1];
    static uint8_t out[sizeof(product_message)];
    pairs_message pairs;
    uint64_t sum = 0;

    host_check(pairs_decode(&pairs, HGUM_FRAMED, in.bytes, in.size, items, sizeof items).error, "dot");
    for (size_t i = 0; i < pairs.items.count; i++)
        sum += (uint64_t)((int64_t)pairs.items.items[i].z * pairs.items.items[i].u);

    const product_message product = {.job = pairs.job, .sum = (int64_t)sum};
    const hgum_result result = product_encode(&product, HGUM_SUFFIX, out, sizeof out);
    return host_encoded(out, result.error, result.size);
}

struct setup {
    bool has_axpy, has_dot; /* in hardware */
    hgum_link *link;
};

static hgum_link *connect_to(const struct setup *setup, const char *address)
{
    hgum_link_config config = {0};

    (setup->has_axpy ? vectors_link_sends : pairs_link_sends)(&config);
    (setup->has_dot ? product_link_receives : pairs_link_receives)(&config);
    return host_connect(address, config);
}

static hgum_message compute(const struct setup *setup, hgum_message message)
{
    if (!setup->has_axpy)
        message = axpy_twin(message);
    if (setup->link)
        message = host_ask(setup->link, message);
    return setup->has_dot ? message : dot_twin(message);
}

static bool agrees(const struct setup *setup, size_t length)
{
    static vectors_Triple items[MAX_ITEMS];
    static uint8_t bytes[HOST_MAX_MESSAGE];
    const vectors_message vectors = axpydot_fill(items, length, length);
    const hgum_result encoded = vectors_encode(&vectors, HGUM_PREFIX, bytes, sizeof bytes);
    const hgum_message reply = compute(setup, host_encoded(bytes, encoded.error, encoded.size));
    product_message product;

    host_check(product_decode(&product, HGUM_SUFFIX, reply.bytes, reply.size, NULL, 0).error, "reply");

    const bool right = axpydot_answers(&product, &vectors);
    printf("%6zu elements: %20" PRId64 ", %s\n", length, product.sum, right ? "as in plain C" : "WRONG");
    return right;
}

int main(int argc, char **argv)
{
    static const size_t lengths[] = {0, 1, 7, 1000, MAX_ITEMS};
    struct setup setup = {0};
    bool all_agree = true;

    if (argc == 3) {
        setup.has_axpy = strstr(argv[1], "axpy") != NULL;
        setup.has_dot = strstr(argv[1], "dot") != NULL;
    }
    if (argc != 1 && !setup.has_axpy && !setup.has_dot) {
        fputs("usage: host [axpydot|axpy|dot ADDRESS]\n", stderr);
        return 2;
    }
    if (argc == 3)
        setup.link = connect_to(&setup, argv[2]);
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        all_agree = agrees(&setup, lengths[i]) && all_agree;
    return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
