/* Seeded ranking requests, of the sizes that a search engine might see. */
#ifndef RANKING_REQUESTS_H
#define RANKING_REQUESTS_H

#include "../seeded.h"
#include "ranking.h"

enum {
    MOST_TERMS = 8,
    LONGEST_TERM = 12,
    MOST_DOCS = 128,
    MOST_STREAMS = 8,
    MOST_HITS = 32
};

/* A request and all that it points at. */
struct request {
    ranking_message message;
    char letters[MOST_TERMS][LONGEST_TERM];
    hgum_string terms[MOST_TERMS];
    ranking_Doc docs[MOST_DOCS];
    ranking_Stream streams[MOST_DOCS][MOST_STREAMS];
    ranking_Hit hits[MOST_DOCS][MOST_STREAMS][MOST_HITS];
};

static inline void make_terms(struct request *request, uint64_t *seed)
{
    request->message.terms.items = request->terms;
    request->message.terms.count = 1 + seeded_below(seed, MOST_TERMS);
    for (size_t t = 0; t < request->message.terms.count; t++) {
        request->terms[t].data = request->letters[t];
        request->terms[t].size = 3 + seeded_below(seed, LONGEST_TERM - 2);
        for (size_t i = 0; i < LONGEST_TERM; i++)
            request->letters[t][i] = (char)('a' + seeded_below(seed, 26));
    }
}

static inline void make_stream(struct request *request, size_t doc, size_t index, uint64_t *seed)
{
    ranking_Stream *stream = &request->streams[doc][index];
    ranking_Hit *hits = request->hits[doc][index];

    stream->kind = (uint8_t)index;
    stream->hits.items = hits;
    stream->hits.count = seeded_below(seed, MOST_HITS + 1);
    for (size_t i = 0; i < stream->hits.count; i++) {
        hits[i].pos = (uint16_t)seeded_below(seed, 65536);
        hits[i].term = (uint8_t)seeded_below(seed, (uint32_t)request->message.terms.count);
        hits[i].flags = (uint8_t)seeded_below(seed, 256);
    }
}

/* Small and large requests are both common: the most documents that one may have is 1, 2, 4, ... or 128. */
static inline void make_request(struct request *request, uint64_t *seed)
{
    ranking_message *message = &request->message;

    message->query = seeded_below(seed, UINT32_MAX);
    message->model = seeded_below(seed, 4);
    make_terms(request, seed);
    message->docs.items = request->docs;
    message->docs.count = 1 + seeded_below(seed, (uint32_t)MOST_DOCS >> seeded_below(seed, 8));
    for (size_t d = 0; d < message->docs.count; d++) {
        ranking_Doc *doc = &request->docs[d];
        doc->id = (uint64_t)seeded_below(seed, UINT32_MAX) << 16 | d;
        doc->streams.items = request->streams[d];
        doc->streams.count = seeded_below(seed, MOST_STREAMS + 1);
        for (size_t s = 0; s < doc->streams.count; s++)
            make_stream(request, d, s, seed);
    }
}

#endif
