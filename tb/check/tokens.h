/* Tokens as beats on a port. */
#ifndef TB_CHECK_TOKENS_H
#define TB_CHECK_TOKENS_H

#include "base/input.h"
#include "gen/design.h"
#include "hgum_error.h"
#include "hgum_wire.h"
#include "tb/beats.h"

static inline hgum_token_kind token_kind(const struct beat *token)
{
    return (hgum_token_kind)(token->user >> HGUM_TUSER_KIND & ((1U << HGUM_TUSER_KIND_BITS) - 1));
}

static inline bool token_flag(const struct beat *token, unsigned bit)
{
    return (token->user >> bit & 1) != 0;
}

static inline uint32_t token_count(const struct beat *token)
{
    return token->user >> HGUM_TUSER_COUNT;
}

static inline void token_set_count(struct beat *token, uint32_t count)
{
    token->user = (token->user & ((1U << HGUM_TUSER_COUNT) - 1)) | count << HGUM_TUSER_COUNT;
}

/* None yet, as wide as the design's. */
struct beats tokens_new(const struct design *design);

/* Adds what the C tokenizer gives for one packet's bytes, unless `tokens` is NULL. Returns its verdict. */
hgum_error tokenize(const struct design *design, hgum_wire wire, const uint8_t *data, size_t size,
                    struct beats *tokens);

/* The start of a packet that is its message, if --padding lets more follow. A bad packet stays whole. */
struct bytes without_padding(const struct design *design, hgum_wire wire, struct bytes packet);

/* The path of the token with this tag, or "?". */
const char *tag_path(const struct tree *tree, uint32_t tag);

/* One beat in words, for a person. */
struct description {
    char text[3 * BEAT_MAX_BYTES];
};

struct description describe_token(const struct tree *tree, const struct beat *token, unsigned width);
struct description describe_beat(const struct beat *beat, unsigned width);

#endif
