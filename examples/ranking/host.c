/* Sends ranking requests to the kernel at the address given, and checks every feature against plain C. */
#include <inttypes.h>

#include "../host.h"
#include "ranking_link.h"
#include "requests.h"
#include "scores.h"
#include "scores_link.h"

#define REQUESTS 200

static scores_Term reference(const ranking_Doc *doc, size_t term)
{
    scores_Term features = {.hits = 0, .first = UINT16_MAX};

    for (size_t s = 0; s < doc->streams.count; s++) {
        const ranking_Stream *stream = &doc->streams.items[s];
        for (const ranking_Hit *hit = stream->hits.items; hit < stream->hits.items + stream->hits.count;
             hit++) {
            if (hit->term != term)
                continue;
            features.hits++;
            if (hit->pos < features.first)
                features.first = hit->pos;
        }
    }
    return features;
}

static bool doc_agrees(const ranking_Doc *doc, size_t terms, const scores_Doc *got)
{
    bool same = got->id == doc->id && got->terms.count == terms;

    for (size_t t = 0; same && t < terms; t++) {
        const scores_Term expected = reference(doc, t);
        same = got->terms.items[t].hits == expected.hits && got->terms.items[t].first == expected.first;
    }
    return same;
}

static bool agrees(const ranking_message *request, const scores_message *reply)
{
    bool same = reply->query == request->query && reply->docs.count == request->docs.count;

    for (size_t d = 0; same && d < request->docs.count; d++)
        same = doc_agrees(&request->docs.items[d], request->terms.count, &reply->docs.items[d]);
    return same;
}

static scores_message ask(hgum_link *link, const ranking_message *request)
{
    static uint8_t bytes[HOST_MAX_MESSAGE], memory[HOST_MAX_MESSAGE];
    const hgum_result encoded = ranking_encode(request, HGUM_PREFIX, bytes, sizeof bytes);
    const hgum_message reply = host_ask(link, host_encoded(bytes, encoded.error, encoded.size));
    scores_message features;

    host_check(scores_decode(&features, HGUM_SUFFIX, reply.bytes, reply.size, memory, sizeof memory).error,
               "reply");
    return features;
}

static void show(const scores_Doc *doc, const ranking_message *request)
{
    printf("query %" PRIu64 ", document %" PRIu64 ":\n", request->query, doc->id);
    for (size_t t = 0; t < doc->terms.count; t++)
        printf("  %-*.*s %3" PRIu32 " hits, first at %u\n", LONGEST_TERM, (int)request->terms.items[t].size,
               request->terms.items[t].data, doc->terms.items[t].hits, doc->terms.items[t].first);
}

int main(int argc, char **argv)
{
    static struct request request;
    hgum_link_config config = {0};
    uint64_t seed = 1;
    size_t docs = 0;

    if (argc != 2) {
        fputs("usage: host ADDRESS\n", stderr);
        return 2;
    }
    ranking_link_sends(&config);
    scores_link_receives(&config);
    hgum_link *link = host_connect(argv[1], config);
    for (int i = 0; i < REQUESTS; i++) {
        make_request(&request, &seed);
        const scores_message reply = ask(link, &request.message);
        if (!agrees(&request.message, &reply)) {
            fprintf(stderr, "request %d: the kernel's features differ from plain C's\n", i);
            return EXIT_FAILURE;
        }
        if (i == 0)
            show(&reply.docs.items[0], &request.message);
        docs += reply.docs.count;
    }
    printf("%d requests, %zu documents: all features as in plain C\n", REQUESTS, docs);
    return EXIT_SUCCESS;
}
