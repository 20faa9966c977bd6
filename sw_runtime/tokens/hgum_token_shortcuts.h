/* For hgum_tokenizer.h: quick ways through the tokens that most messages are made of. Each gives what the
 * walk would give. At anything unusual, such as a fault or a piece's end, it changes nothing and returns
 * false. */
#ifndef HGUM_TOKEN_SHORTCUTS_H
#define HGUM_TOKEN_SHORTCUTS_H

#include "hgum_token_walk.h"

/* Whether the message may have no token after those of the sweep under way. */
static inline bool hgum_tok_may_end(const hgum_tokenizer *t)
{
    return t->entry == t->rom->entries || t->entry->tail;
}

/* False for a size of 0 too. */
static inline bool hgum_tok_has(const hgum_tokenizer *t, uint32_t size)
{
    return (size_t)size - 1 < t->piece_left;
}

static inline void hgum_tok_give(hgum_tokenizer *t, hgum_token *token, uint32_t size)
{
    token->data = t->piece;
    token->last = false;
    token->error = HGUM_OK;
    t->piece += size;
    t->piece_left -= (size_t)size;
    t->at += size;
}

static inline bool hgum_tok_plain_vector(hgum_tokenizer *t, hgum_token *token)
{
    const uint32_t left = t->sweep_left;
    const uint32_t count = left < t->plain_lanes ? left : t->plain_lanes;
    const uint32_t size = count * t->plain_size;

    if (!hgum_tok_has(t, size) || (hgum_tok_may_end(t) && count == left))
        return false;
    token->size = size;
    token->tag = t->sweeper->vector_tag;
    token->count = count;
    token->kind = HGUM_VECTOR;
    token->final = (count == left) & t->sweeper->finishes;
    t->sweep_left = left - count;
    hgum_tok_give(t, token, size);
    return true;
}

static inline uint32_t hgum_tok_load(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

/* Its token may be the message's last. */
static inline bool hgum_tok_plain_entry(hgum_tokenizer *t, hgum_token *token)
{
    const hgum_entry *entry = t->entry;
    const hgum_shortcut *cut = &entry->shortcut;
    uint32_t size = entry->bytes;

    if (!hgum_tok_has(t, cut->reach))
        return false;

    const uint8_t *at = t->piece + cut->offset;
    uint32_t number = (cut->mask > UINT8_MAX ? hgum_tok_load(at) : *at) & cut->mask;

    if (t->framed && entry->list) {
        const uint32_t empty_frame = (uint32_t)entry->depth << HGUM_FRAME_COUNT_BITS;

        if (entry->kind != HGUM_END) {
            number ^= empty_frame;
            if (number > HGUM_FRAME_COUNT_MAX || number > cut->most)
                return false;
        } else if (!t->list_ended) {
            size = HGUM_COUNT_BYTES;
            if (hgum_tok_load(t->piece) != empty_frame)
                return false;
        }
        t->list_ended = entry->kind != HGUM_END && number == 0;
    } else if (number > cut->most) {
        return false;
    }
    hgum_tok_describe(t, entry, token);
    hgum_tok_give(t, token, size);
    if (entry->sweeps)
        hgum_tok_start_vectors(t, entry, number, true);
    hgum_tok_move(t, entry, number, entry->descends);
    return true;
}

#endif
