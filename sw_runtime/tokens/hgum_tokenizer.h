/* The deserializer in C: takes a packet's bytes in pieces of any size, and hands out the tokens that the RTL
 * gives for them, from the same ROM. It reads prefix and framed, and holds one token's bytes at most.
 *
 *     hgum_tokenizer_init(&t, &m_rom, HGUM_FRAMED);
 *     for each piece:
 *         hgum_tokenizer_feed(&t, piece, size, piece_ends_the_packet);
 *         while (hgum_tokenizer_next(&t, &token))
 *             use(&token);
 *
 * Every packet gives exactly one token with `last` set, at the packet's end. The next packet may follow. */
#ifndef HGUM_TOKENIZER_H
#define HGUM_TOKENIZER_H

#include "hgum_token_shortcuts.h"
#include "hgum_token_sweeps.h"

/* The token's tuser on a port. */
static inline uint32_t hgum_token_tuser(const hgum_token *token)
{
    return (uint32_t)token->kind << HGUM_TUSER_KIND | (uint32_t)token->final << HGUM_TUSER_FINAL |
           (uint32_t)(token->error != HGUM_OK) << HGUM_TUSER_ERROR | token->count << HGUM_TUSER_COUNT;
}

/* `wire` is HGUM_PREFIX or HGUM_FRAMED: suffix can be read only from its end, and every packet on it is
 * refused. */
static inline hgum_error hgum_tokenizer_init(hgum_tokenizer *t, const hgum_rom *rom, hgum_wire wire)
{
    memset(t, 0, sizeof *t);
    t->rom = rom;
    t->framed = wire == HGUM_FRAMED;
    t->entry = rom->entries;
    t->refused = wire == HGUM_SUFFIX;
    return t->refused ? HGUM_E_USAGE : HGUM_OK;
}

/* The piece must stay in place until hgum_tokenizer_next returns false. */
static inline void hgum_tokenizer_feed(hgum_tokenizer *t, const void *piece, size_t size, bool ends_packet)
{
    t->piece = (const uint8_t *)piece;
    t->piece_left = size;
    t->piece_is_last = ends_packet;
}

/* From here to hgum_tokenizer_next, all is private. */

/* Keeps a token that may be the message's last, since its piece may be gone by the time that is known. */
static inline void hgum_tok_keep(hgum_tokenizer *t, const hgum_token *token)
{
    t->kept = *token;
    t->keeps = true;
    if (!t->piece_is_last) {
        memmove(t->hold, token->data, (size_t)token->size);
        t->kept.data = t->hold;
    }
}

/* After each step. Returns whether `*token` can go out, which it can once another is sure to follow. */
static inline bool hgum_tok_settle(hgum_tokenizer *t, hgum_token *token, bool gave)
{
    const bool in_sweep = t->sweep_left != 0 || t->skip_left != 0;
    const bool ended = !in_sweep && t->entry == t->rom->entries;

    token->last = false;
    token->error = HGUM_OK;
    if (ended || (in_sweep ? t->sweeper : t->entry)->tail) {
        if (gave)
            hgum_tok_keep(t, token);
        t->ending = t->kept.last = ended;
        return false;
    }
    if (!t->keeps)
        return gave;
    *token = t->kept;
    t->keeps = false;
    return true;
}

static inline bool hgum_tok_finish(hgum_tokenizer *t, hgum_token *token)
{
    if (t->piece_left != 0)
        hgum_tok_fail(t, HGUM_E_TRAILING);
    t->piece_left = 0;
    if (!t->piece_is_last)
        return false;
    *token = t->kept;
    t->entry = t->rom->entries;
    t->sweep_left = t->skip_left = 0;
    t->held = 0;
    t->piece_is_last = t->keeps = t->ending = t->endless = t->list_ended = false;
    return true;
}

static inline bool hgum_tok_next(hgum_tokenizer *t, hgum_token *token)
{
    while (!t->ending) {
        const hgum_tok_step step = t->skip_left != 0    ? hgum_tok_drop(t)
                                   : t->sweep_left != 0 ? hgum_tok_vector(t, token)
                                                        : hgum_tok_entry(t, token);
        if (step == HGUM_TOK_STARVED) {
            if (!t->piece_is_last)
                return false;
            hgum_tok_fail(t, HGUM_E_TRUNCATED);
        } else if (!t->ending && hgum_tok_settle(t, token, step == HGUM_TOK_GAVE)) {
            return true;
        }
    }
    return hgum_tok_finish(t, token);
}

static inline bool hgum_tok_shortcut(hgum_tokenizer *t, hgum_token *token)
{
    if (t->sweep_left != 0)
        return hgum_tok_plain_vector(t, token);
    if (!hgum_tok_plain_entry(t, token))
        return false;
    if (t->sweep_left != 0 || !hgum_tok_may_end(t))
        return true;
    /* The commonest end needs nothing kept. */
    if (t->entry == t->rom->entries && t->piece_left == 0 && t->piece_is_last) {
        t->piece_is_last = false;
        token->last = true;
        return true;
    }
    return hgum_tok_settle(t, token, true);
}

/* Gives the next token, or false once the piece is used up. */
static inline bool hgum_tokenizer_next(hgum_tokenizer *t, hgum_token *token)
{
    if (t->steady && hgum_tok_shortcut(t, token))
        return true;

    const bool gave = hgum_tok_next(t, token);

    t->steady = t->held == 0 && t->skip_left == 0 && !t->keeps && !t->ending && !t->refused;
    return gave;
}

#endif
