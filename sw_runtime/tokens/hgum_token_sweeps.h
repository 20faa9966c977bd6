/* For hgum_tokenizer.h: the sweep that an entry has started. Cuts its elements into vector tokens, and
 * skips bytes that have no token. */
#ifndef HGUM_TOKEN_SWEEPS_H
#define HGUM_TOKEN_SWEEPS_H

#include "hgum_token_walk.h"

/* Takes the bytes of a sweep's next token, and sets its size. An endless sweep's last one has what is left.
 */
static inline bool hgum_tok_take_vector(hgum_tokenizer *t, const hgum_rom_shape *shape, hgum_token *token)
{
    const bool in_bytes = shape->counts == HGUM_COUNTS_BYTES;
    const uint32_t full = in_bytes ? (uint32_t)shape->lanes * shape->size : shape->lanes;
    const uint32_t part = t->endless || t->sweep_left > full ? full : t->sweep_left;

    token->size = in_bytes ? part : part * shape->size;
    token->data = hgum_tok_take(t, (size_t)token->size);
    if (token->data != NULL) {
        t->sweep_left -= t->endless ? 0 : part;
    } else if (t->endless && t->piece_is_last) {
        token->data = t->hold;
        token->size = (uint32_t)t->held;
        t->sweep_left = 0;
        t->held = 0;
    }
    return token->data != NULL;
}

static inline hgum_tok_step hgum_tok_vector(hgum_tokenizer *t, hgum_token *token)
{
    const hgum_entry *entry = t->sweeper;
    const hgum_rom_shape *shape = &t->rom->shapes[entry->shape];

    if (!hgum_tok_take_vector(t, shape, token))
        return HGUM_TOK_STARVED;
    token->count =
        token->size == (uint32_t)shape->lanes * shape->size ? shape->lanes : token->size / shape->size;
    token->tag = entry->vector_tag;
    token->kind = HGUM_VECTOR;
    token->final = t->sweep_left == 0 && entry->finishes;
    if (token->count * shape->size != token->size)
        hgum_tok_fail(t, t->endless ? HGUM_E_TRUNCATED : HGUM_E_LENGTH);
    if (entry->spends && !entry->list)
        hgum_tok_bound(t, entry, token->count);
    hgum_tok_pass(t, entry, token->size);
    return token->size != 0 ? HGUM_TOK_GAVE : HGUM_TOK_MOVED;
}

/* Skips a token's bytes at a time, as the RTL does, so that both meet the same fault first. */
static inline hgum_tok_step hgum_tok_drop(hgum_tokenizer *t)
{
    const uint32_t size = t->skip_left < t->rom->token_bytes ? t->skip_left : t->rom->token_bytes;
    const size_t part =
        size - t->held < t->piece_left && !t->endless ? (size_t)(size - t->held) : t->piece_left;

    hgum_tok_skip(t, part);
    t->held += t->endless ? 0 : part;
    if (t->endless ? !t->piece_is_last : t->held < size)
        return HGUM_TOK_STARVED;
    t->held = 0;
    t->skip_left -= size;
    hgum_tok_pass(t, t->sweeper, size);
    return HGUM_TOK_MOVED;
}

#endif
