/* The host of a three-node cluster: sends vectors to axpy, and takes each answer from dot.
 *
 *     host tcp|udp
 *
 * It prints the address at which it takes answers, then reads axpy's from standard input. */
#include <inttypes.h>
#include <netinet/in.h>
#include <poll.h>
#include <string.h>

#include "../axpydot/reference.h"
#include "../host.h"
#include "product.h"
#include "product_link.h"
#include "vectors_link.h"

enum node {
    HOST,
    AXPY,
    DOT
};

/* UDP has no flow control, so a request must fit the receiver's socket buffer. */
#define MAX_ITEMS 5000
#define MAX_ANSWER 1024

struct cluster {
    bool udp;
    int listener;
    hgum_link to_axpy, from_dot;
    bool dot_has_called;
};

static hgum_link_config config_of(const struct cluster *cluster, void *memory)
{
    hgum_link_config config = {
        .max_message = MAX_ANSWER,
        .memory = memory,
        .memory_bytes = HGUM_LINK_MEMORY(MAX_ANSWER),
        .galapagos = cluster->udp ? HGUM_GALAPAGOS_UDP : HGUM_GALAPAGOS_TCP,
        .address = HOST,
    };

    vectors_link_sends(&config);
    product_link_receives(&config);
    return config;
}

static void join(struct cluster *cluster, const char *protocol)
{
    static uint8_t memory[HGUM_LINK_MEMORY(MAX_ANSWER)];
    const hgum_link_config config = config_of(cluster, memory);
    struct sockaddr_in name = {0};
    socklen_t size = sizeof name;
    char axpy[100] = "";

    host_check(hgum_link_listen(cluster->udp ? "udp:0" : "tcp:0", &cluster->listener), "listen");
    getsockname(cluster->listener, (struct sockaddr *)&name, &size);
    printf("listening on %s:127.0.0.1:%u\n", protocol, ntohs(name.sin_port));
    fflush(stdout);
    host_check(scanf("%99s", axpy) == 1 ? HGUM_OK : HGUM_E_ADDRESS, "standard input");
    host_check(hgum_link_connect(&cluster->to_axpy, &config, axpy, HOST_TIMEOUT_MS), axpy);
}

/* On TCP, dot connects when it has its first answer. */
static void await_dot(struct cluster *cluster)
{
    static uint8_t memory[HGUM_LINK_MEMORY(MAX_ANSWER)];
    const hgum_link_config config = config_of(cluster, memory);
    struct pollfd calling = {cluster->listener, POLLIN, 0};

    host_check(poll(&calling, 1, HOST_TIMEOUT_MS) == 1 ? HGUM_OK : HGUM_E_TIMEOUT, "dot");
    const int fd = cluster->udp ? cluster->listener : accept(cluster->listener, NULL, NULL);
    host_check(hgum_link_attach(&cluster->from_dot, &config, fd, -1), "dot");
    cluster->dot_has_called = true;
}

static bool agrees(struct cluster *cluster, size_t length)
{
    static vectors_Triple items[MAX_ITEMS];
    static uint8_t bytes[HOST_MAX_MESSAGE];
    const vectors_message vectors = axpydot_fill(items, length, length);
    const hgum_result encoded = vectors_encode(&vectors, HGUM_PREFIX, bytes, sizeof bytes);
    hgum_message answer;
    product_message product;

    host_check(encoded.error, "encode");
    host_check(hgum_link_send(&cluster->to_axpy, AXPY, bytes, encoded.size, HOST_TIMEOUT_MS), "send");
    if (!cluster->dot_has_called)
        await_dot(cluster);
    host_check(hgum_link_receive(&cluster->from_dot, &answer, HOST_TIMEOUT_MS), "receive");
    host_check(product_decode(&product, HGUM_SUFFIX, answer.bytes, answer.size, NULL, 0).error, "answer");

    const bool right = axpydot_answers(&product, &vectors) && answer.source == DOT;
    printf("%4zu elements to node %d: %20" PRId64 " from node %d, %s\n", length, AXPY, product.sum,
           answer.source, right ? "as in plain C" : "WRONG");
    return right;
}

int main(int argc, char **argv)
{
    static const size_t lengths[] = {0, 1, 7, 1000, MAX_ITEMS};
    static struct cluster cluster;
    bool all_agree = true;

    cluster.udp = argc == 2 && strcmp(argv[1], "udp") == 0;
    if (argc != 2 || (!cluster.udp && strcmp(argv[1], "tcp") != 0)) {
        fputs("usage: host tcp|udp\n", stderr);
        return 2;
    }
    join(&cluster, argv[1]);
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        all_agree = agrees(&cluster, lengths[i]) && all_agree;
    return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
