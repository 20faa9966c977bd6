/* For hgum_tokenizer.h: a token, the tokenizer's state, and how it takes bytes from the pieces that it is
 * fed. */
#ifndef HGUM_TOKEN_STATE_H
#define HGUM_TOKEN_STATE_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "hgum_error.h"
#include "hgum_rom.h"
#include "hgum_wire.h"

typedef struct hgum_token {
    const uint8_t *data; /* at any alignment; good until the next call */
    uint32_t size;       /* bytes at `data`; on a port, the rest of tdata is zero */
    uint32_t tag;
    uint32_t count; /* elements, in a vector token */
    hgum_token_kind kind;
    bool final;       /* of an Array's or Fixed's last element */
    bool last;        /* ends the message */
    hgum_error error; /* on a last token: drop the message. Its one byte of data is this code. */
} hgum_token;

/* Its members are private. */
typedef struct hgum_tokenizer {
    const hgum_rom *rom;
    bool framed, refused;
    bool steady; /* nothing is held, kept, refused or to be skipped, so a shortcut may be tried */

    const uint8_t *piece;
    size_t piece_left;
    bool piece_is_last;

    const hgum_entry *entry;
    const hgum_entry *sweeper; /* the entry that started the sweep under way */
    uint32_t sweep_left;       /* elements, or bytes, as its shape says */
    uint32_t skip_left;        /* bytes with no token, which come before those */
    uint32_t plain_lanes;      /* in its full tokens, if those need no check; else 0 */
    uint32_t plain_size;       /* of an element */
    bool endless;              /* the sweep goes on to the packet's end */
    bool list_ended;           /* its first header was empty, so its end reads none */
    uint32_t left[HGUM_MAX_LEVELS];
    uint16_t loop[HGUM_MAX_LEVELS];
    uint32_t allowance[HGUM_MAX_LEVELS]; /* of each bounded List or Rest */

    uint32_t at; /* bytes taken. It may wrap, since only differences count. */
    uint32_t ends[HGUM_MAX_LEVELS];
    uint32_t origins[HGUM_MAX_LEVELS];

    bool keeps;  /* `kept` may be the message's last token */
    bool ending; /* it is, or is the error, and waits for the packet's end */
    hgum_token kept;
    size_t held;
    uint8_t hold[HGUM_MAX_TOKEN_BYTES];
} hgum_tokenizer;

typedef enum hgum_tok_step {
    HGUM_TOK_STARVED,
    HGUM_TOK_MOVED,
    HGUM_TOK_GAVE
} hgum_tok_step;

static inline void hgum_tok_skip(hgum_tokenizer *t, size_t size)
{
    if (size != 0) {
        t->piece += size;
        t->piece_left -= size;
    }
}

/* The next `size` bytes, in place where one piece holds them all. NULL until they have come. */
static inline const uint8_t *hgum_tok_take(hgum_tokenizer *t, size_t size)
{
    const uint8_t *in_place = t->piece;
    size_t part = size - t->held;

    if (size == 0)
        return t->hold;
    if (t->held == 0 && t->piece_left >= size) {
        hgum_tok_skip(t, size);
        return in_place;
    }
    if (part > t->piece_left)
        part = t->piece_left;
    if (part != 0)
        memcpy(t->hold + t->held, in_place, part);
    hgum_tok_skip(t, part);
    t->held += part;
    if (t->held < size)
        return NULL;
    t->held = 0;
    return t->hold;
}

/* Only a message's first fault counts. */
static inline void hgum_tok_fail(hgum_tokenizer *t, hgum_error error)
{
    if (t->ending && t->kept.error != HGUM_OK)
        return;
    memset(&t->kept, 0, sizeof t->kept);
    t->hold[0] = (uint8_t)error;
    t->kept.data = t->hold;
    t->kept.size = 1;
    t->kept.last = true;
    t->kept.error = error;
    t->ending = true;
}

#endif
