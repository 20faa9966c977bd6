/* Runs the C tokenizer over a packet, and keeps all that it gave. */
#ifndef TESTS_SW_RUNTIME_TOKENS_TOKEN_LOG_H
#define TESTS_SW_RUNTIME_TOKENS_TOKEN_LOG_H

#include "gen/design.h"
#include "hgum_tokenizer.h"

struct token_log {
    uint64_t digest;      /* of every token, in order */
    uint64_t data_digest; /* of their bytes alone, however they are cut */
    size_t tokens, last_tokens;
    hgum_token last;
    size_t fed_at_last; /* the bytes that had been fed when it came */
};

#define DIGEST_START 0xCBF29CE484222325U

uint64_t digest_bytes(uint64_t digest, const void *data, size_t size);

/* The design of tests/sw_runtime/tokens/NAME.json. */
const struct design *test_design(struct arena *arena, const char *name, unsigned token_bytes,
                                 bool field_tokens);

/* Each piece is a heap block of its own, freed at once, so that ASan sees any read outside it or after it.
 * Without `seed` the packet is one piece. */
struct token_log log_packet(hgum_tokenizer *tokenizer, const uint8_t *data, size_t size, uint64_t *seed);

/* Whether `hgum decode` takes the packet. */
bool decodes(const struct design *design, const uint8_t *data, size_t size, hgum_wire wire);

#endif
