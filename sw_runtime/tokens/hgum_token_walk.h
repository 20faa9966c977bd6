/* For hgum_tokenizer.h: one entry of the ROM. Takes its token, checks its number, and finds the next entry.
 */
#ifndef HGUM_TOKEN_WALK_H
#define HGUM_TOKEN_WALK_H

#include "hgum_token_state.h"

static inline unsigned hgum_tok_innermost(uint32_t mask)
{
    unsigned place = 0;
    while ((mask >>= 1) != 0)
        place++;
    return place;
}

static inline uint32_t hgum_tok_length_left(const hgum_tokenizer *t, uint32_t mask)
{
    return t->ends[hgum_tok_innermost(mask)] - t->at;
}

/* Counts bytes that were taken against each length around the entry. */
static inline void hgum_tok_pass(hgum_tokenizer *t, const hgum_entry *entry, uint32_t size)
{
    for (uint32_t lengths = entry->lengths; lengths != 0; lengths >>= 1)
        if (size > hgum_tok_length_left(t, lengths))
            hgum_tok_fail(t, HGUM_E_LENGTH);
    t->at += size;
}

/* Checks `count` against the entry's bound, or against what its List or Rest has left of that. */
static inline void hgum_tok_bound(hgum_tokenizer *t, const hgum_entry *entry, uint64_t count)
{
    const uint32_t limit = entry->resumes   ? t->allowance[entry->depth]
                           : entry->bounded ? entry->limit
                                            : t->rom->most_count;

    if (count > limit)
        hgum_tok_fail(t, (hgum_error)entry->fault);
    if (entry->spends)
        t->allowance[entry->depth] = limit - (uint32_t)count;
}

/* The entry after `entry` and its container: the innermost level with an element left goes round again. */
static inline const hgum_entry *hgum_tok_leave(hgum_tokenizer *t, const hgum_entry *entry)
{
    uint32_t levels = entry->closes;

    while (levels != 0) {
        const unsigned level = hgum_tok_innermost(levels);
        if (t->left[level] > 1) {
            t->left[level]--;
            return t->rom->entries + t->loop[level];
        }
        levels ^= (uint32_t)1 << level;
    }
    return t->rom->entries + entry->next;
}

static inline uint32_t hgum_tok_padding(const hgum_tokenizer *t, const hgum_entry *entry)
{
    const uint32_t since = t->at - t->origins[hgum_tok_innermost(entry->pads)];
    const uint32_t align = entry->literal + 1;

    return (align & entry->literal) == 0 ? (0 - since) & entry->literal : (align - since % align) % align;
}

/* `is_plain`: its vector tokens need no check. */
static inline void hgum_tok_start_vectors(hgum_tokenizer *t, const hgum_entry *entry, uint32_t count,
                                          bool is_plain)
{
    const hgum_rom_shape *shape = &t->rom->shapes[entry->shape];

    t->sweeper = entry;
    t->sweep_left = count;
    t->plain_lanes = is_plain ? shape->lanes : 0;
    t->plain_size = shape->size;
}

static inline void hgum_tok_start_sweep(hgum_tokenizer *t, const hgum_entry *entry, uint32_t count)
{
    t->endless = entry->probes;
    if (entry->skips) {
        t->sweeper = entry;
        t->skip_left = count;
        return;
    }
    const unsigned counts = t->rom->shapes[entry->shape].counts;

    hgum_tok_start_vectors(t, entry, count - (counts == HGUM_COUNTS_NUL),
                           counts != HGUM_COUNTS_BYTES && entry->lengths == 0 && !entry->probes &&
                               !entry->tail && (!entry->spends || entry->list));
    if (entry->pads != 0)
        t->skip_left = hgum_tok_padding(t, entry);
}

/* Finds the entry that follows one with this count of elements, or this variant. */
static inline void hgum_tok_move(hgum_tokenizer *t, const hgum_entry *entry, uint32_t count, bool descends)
{
    if (entry->opens != 0) {
        const unsigned level = hgum_tok_innermost(entry->opens);
        t->left[level] = count;
        t->loop[level] = entry->child;
    }
    if (entry->variants != 0) {
        t->entry = t->rom->entries + (entry->child | (count & entry->variants));
        if (!t->entry->vacant)
            return;
    } else if (descends && count != 0) {
        t->entry = t->rom->entries + entry->child;
        return;
    }
    t->entry = hgum_tok_leave(t, entry);
}

static inline void hgum_tok_enter(hgum_tokenizer *t, const hgum_entry *entry, uint32_t count, bool descends)
{
    if (entry->sweeps && count != 0)
        hgum_tok_start_sweep(t, entry, count);
    hgum_tok_move(t, entry, count, descends);
}

static inline uint64_t hgum_tok_read(const hgum_tokenizer *t, const hgum_entry *entry, const uint8_t *data)
{
    const hgum_rom_place *place = &t->rom->places[entry->place];
    uint64_t number = 0;

    for (unsigned i = 0; i < place->bytes; i++)
        number = number << 8 | data[place->offset + (place->big_endian ? i : place->bytes - 1U - i)];
    return number;
}

/* Acts on a frame header. Returns whether the entry's token stands: an end does only for the empty frame. */
static inline bool hgum_tok_header(hgum_tokenizer *t, const hgum_entry *entry, uint32_t header)
{
    const uint32_t count = header & HGUM_FRAME_COUNT_MAX;
    const uint32_t level = header >> HGUM_FRAME_COUNT_BITS;
    const bool starts = entry->kind != HGUM_END;

    if (level == HGUM_FILLER_LEVEL) {
        hgum_tok_bound(t, entry, 0);
        t->sweeper = entry;
        t->skip_left = count;
        t->entry = starts ? t->rom->entries + entry->next : entry;
        return starts;
    }
    if (level != entry->depth)
        hgum_tok_fail(t, HGUM_E_FRAME_LEVEL);
    hgum_tok_bound(t, entry, count);
    t->list_ended = starts && count == 0;
    hgum_tok_enter(t, entry, count, entry->descends || !starts);
    return starts || count == 0;
}

static inline uint32_t hgum_tok_variant(const hgum_rom *rom, unsigned map, uint32_t selector)
{
    for (uint32_t i = 0; i < rom->arm_count && rom->arms[i].map <= map; i++)
        if (rom->arms[i].map == map && rom->arms[i].selector == selector)
            return rom->arms[i].variant;
    return 0;
}

/* The entry's number, checked. Of what is left of the packet, only whether there is any counts. */
static inline uint32_t hgum_tok_number(hgum_tokenizer *t, const hgum_entry *entry, const uint8_t *data)
{
    const uint64_t read = entry->reads ? hgum_tok_read(t, entry, data) : 0;
    const uint32_t probed = entry->probes && t->piece_left != 0;
    const uint32_t number = entry->map != 0        ? hgum_tok_variant(t->rom, entry->map, (uint32_t)read)
                            : entry->reads         ? (uint32_t)read
                            : entry->constant      ? entry->literal
                            : entry->measures != 0 ? hgum_tok_length_left(t, entry->measures)
                            : entry->pads != 0     ? hgum_tok_padding(t, entry)
                                                   : probed;

    /* A Rest's elements are counted one by one, or as their vector tokens pass. */
    if (entry->reads || entry->spends)
        hgum_tok_bound(t, entry, entry->reads ? read : entry->descends && number != 0);
    if ((entry->not_zero && number == 0) || (entry->fills != 0 && hgum_tok_length_left(t, entry->fills) != 0))
        hgum_tok_fail(t, (hgum_error)entry->fault);
    return number;
}

static inline void hgum_tok_begin_length(hgum_tokenizer *t, const hgum_entry *entry, uint32_t length)
{
    const uint32_t size = length - entry->literal;
    const bool plus_is_negative = entry->literal >> 31 != 0;

    if (plus_is_negative ? size < length : size > length)
        hgum_tok_fail(t, HGUM_E_LENGTH);
    t->ends[hgum_tok_innermost(entry->begins)] = t->at + size;
}

/* Goes on from an entry whose bytes are at `data`. */
static inline void hgum_tok_walk(hgum_tokenizer *t, const hgum_entry *entry, const uint8_t *data)
{
    const uint32_t number = hgum_tok_number(t, entry, data);

    hgum_tok_pass(t, entry, entry->bytes);
    if (entry->begins != 0)
        hgum_tok_begin_length(t, entry, number);
    if (entry->anchors != 0)
        t->origins[hgum_tok_innermost(entry->anchors)] = t->at;
    if (t->ending)
        return;
    /* Among field tokens, a Fixed's start shows its count; and a missing Optional's shows 0. */
    if (entry->kind == HGUM_START && entry->bytes == 0)
        for (unsigned i = 0; i < HGUM_COUNT_BYTES; i++)
            t->hold[i] = (uint8_t)(number >> 8 * i);
    hgum_tok_enter(t, entry, number, entry->descends);
}

static inline void hgum_tok_describe(const hgum_tokenizer *t, const hgum_entry *entry, hgum_token *token)
{
    token->size = (uint32_t)entry->shown + entry->absent;
    token->tag = entry->tag;
    token->count = entry->lanes;
    token->kind = (hgum_token_kind)entry->kind;
    token->final = entry->is_final || (entry->marks != 0 && t->left[hgum_tok_innermost(entry->marks)] == 1);
}

static inline hgum_tok_step hgum_tok_entry(hgum_tokenizer *t, hgum_token *token)
{
    const hgum_entry *entry = t->entry;
    const bool is_first = entry == t->rom->entries;
    const bool has_header = t->framed && entry->list && !t->list_ended;

    /* A message's first token may need no byte, but it needs a packet. */
    if ((is_first || entry->probes) && t->piece_left == 0 && t->held == 0 && !t->piece_is_last)
        return HGUM_TOK_STARVED;
    if (is_first && t->refused) {
        hgum_tok_fail(t, HGUM_E_USAGE);
        return HGUM_TOK_MOVED;
    }
    token->data = hgum_tok_take(t, has_header && entry->kind == HGUM_END ? HGUM_COUNT_BYTES : entry->bytes);
    if (token->data == NULL)
        return HGUM_TOK_STARVED;
    hgum_tok_describe(t, entry, token);
    t->list_ended = false;
    if (has_header)
        return hgum_tok_header(t, entry, (uint32_t)hgum_tok_read(t, entry, token->data)) ? HGUM_TOK_GAVE
                                                                                         : HGUM_TOK_MOVED;
    hgum_tok_walk(t, entry, token->data);
    return entry->silent ? HGUM_TOK_MOVED : HGUM_TOK_GAVE;
}

#endif
