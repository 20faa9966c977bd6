/* The sender's line: a shift register of tokens that ends at the engine. A beat of k tokens enters it in one
 * cycle, in slots 0 to k - 1, with its last token in slot 0. The next beat so finds room as soon as a
 * receiver could have gathered it, whatever the two beats' lengths. The last slot is the engine's port, and
 * so a schema whose beats all take one token has no register here. */
#include <inttypes.h>

#include "gen/ports/sender.h"
#include "hgum_error.h"

/* A token's signals, or what drives them. */
struct slot {
    const char *valid, *data, *user, *dest, *last, *id;
};

/* The channels that have a token for a slot. */
struct entrants {
    const struct channel **list;
    size_t count;
};

void declare_line(struct sender *s)
{
    const struct module *m = s->m;
    const size_t slots = m->channels->most_pieces;

    if (slots == 1)
        return;
    s->room = signal_name(m, "tok", "room_q");
    line(m->w, "reg %s%s;  // the line's empty registers, from its start", range(m, bits_for(slots - 1)),
         s->room);
}

const char *has_room(const struct sender *s, size_t tokens)
{
    return arena_printf(s->m->arena, "%s >= %u'd%zu", s->room, bits_for(s->m->channels->most_pieces - 1),
                        tokens - 1);
}

static void emit_room(const struct sender *s)
{
    const size_t most = s->m->channels->most_pieces - 1;
    const unsigned bits = bits_for(most);

    line(s->m->w, "always @(posedge aclk)");
    line(s->m->w, "    if (!aresetn) %s <= %u'd%zu;", s->room, bits, most);
    line(s->m->w, "    else if (tok_moves) %s <= %u'd0;", s->room, bits);
    line(s->m->w, "    else if (tok_tready && %s != %u'd%zu) %s <= %s + %u'd1;", s->room, bits, most, s->room,
         s->room, bits);
}

static const struct piece *piece_in(const struct channel *channel, size_t slot)
{
    return &channel->pieces[channel->piece_count - 1 - slot];
}

static const char *offers(const struct module *m, const struct channel *channel)
{
    return m->completes[channel->index];
}

/* One of a slot's signals, as its cases are being gathered. */
struct mux {
    const struct module *m;
    unsigned bits;
    const char **cases;
    size_t count;
};

/* Masked by the offer, not by what is due, so that an abort or an end carries no unknown bits in simulation.
 */
static void add_case(struct mux *mux, const char *chosen, const char *value)
{
    struct arena *arena = mux->m->arena;

    mux->cases = arena_grow(arena, mux->cases, mux->count, sizeof *mux->cases);
    mux->cases[mux->count++] = arena_printf(arena, "{%u{%s}} & %s", mux->bits, chosen, value);
}

static void add_constant_case(struct mux *mux, const char *chosen, uint32_t value)
{
    if (value != 0)
        add_case(mux, chosen, literal(mux->m->arena, value, mux->bits));
}

static const char *emit_mux(const struct mux *mux, size_t slot, const char *what)
{
    const struct module *m = mux->m;

    return emit_or(m, signal_name(m, "tok", arena_printf(m->arena, "new_%zu_%s", slot, what)), mux->bits,
                   mux->cases, mux->count);
}

static const char *emit_valid(const struct sender *s, struct entrants in, size_t slot)
{
    const struct module *m = s->m;
    const char **items = arena_alloc(m->arena, 2 * in.count + 1, sizeof *items);

    items[2 * in.count] = slot == 0 ? s->aborts : NULL;
    for (size_t i = 0; i < in.count; i++) {
        items[2 * i] = offers(m, in.list[i]);
        items[2 * i + 1] = slot == 0 && in.list[i]->list ? m->ends[in.list[i]->list->index] : NULL;
    }
    return emit_any(m, "tok", arena_printf(m->arena, "new_%zu_valid", slot), items, 2 * in.count + 1);
}

static const char *emit_data(const struct module *m, struct entrants in, size_t slot)
{
    const unsigned bits = 8 * m->design->options.tokens.token_bytes;
    struct mux mux = {.m = m, .bits = bits};

    for (size_t i = 0; i < in.count; i++) {
        const struct piece *piece = piece_in(in.list[i], slot);
        if (piece->bytes != 0)
            add_case(&mux, offers(m, in.list[i]),
                     resized(m->arena, span_bytes(m, in.list[i], piece->offset, piece->bytes),
                             8ULL * piece->bytes, bits));
    }
    return emit_mux(&mux, slot, "data");
}

/* `value` in tuser, from bit `low` up. */
static const char *user_bits(const struct module *m, const char *value, unsigned bits, unsigned low)
{
    return resized(m->arena, arena_printf(m->arena, "{%s, %u'd0}", value, low), bits + low,
                   m->design->tuser_bits);
}

/* The engine checks a vector's count and mark. An element of several tokens has neither, so that is done
 * here. */
static void add_element(struct mux *mux, const char *chosen, const char *count, const struct part *part)
{
    const struct module *m = mux->m;
    const char *misfit =
        part->last ? arena_printf(m->arena, "!%s || %s != %s", count, part->last, m->final[part->index])
                   : arena_printf(m->arena, "!%s", count);

    add_case(mux, chosen, user_bits(m, misfit, 1, HGUM_TUSER_ERROR));
}

static void add_lanes(const struct sender *s, struct mux *mux, const struct channel *channel)
{
    const struct module *m = mux->m;
    const struct part *part = channel->part;
    const struct channel *beat = channel->beat;
    const char *chosen = offers(m, channel);

    if (channel->is_vector)
        add_case(mux, chosen, user_bits(m, channel->count, bits_for(channel->lanes), HGUM_TUSER_COUNT));
    if (channel->is_vector && part->last)
        add_case(mux, chosen, user_bits(m, part->last, 1, HGUM_TUSER_FINAL));
    if (channel->count && !channel->is_vector)
        add_element(mux, chosen, channel->count, part);
    if (beat && beat->count && beat->source == channel && !beat->part->source->elements)
        add_element(mux, arena_printf(m->arena, "%s && !%s", chosen, s->scatters), beat->count,
                    beat->part->source);
}

static const char *emit_user(const struct sender *s, struct entrants in, size_t slot)
{
    const struct module *m = s->m;
    const unsigned bits = m->design->tuser_bits;
    struct mux mux = {.m = m, .bits = bits};

    add_constant_case(&mux, s->flushes, 1U << HGUM_TUSER_FLUSH);
    if (slot == 0)
        add_constant_case(&mux, s->aborts, 1U << HGUM_TUSER_ERROR);
    for (size_t i = 0; i < in.count; i++) {
        const struct channel *channel = in.list[i];
        const struct piece *piece = piece_in(channel, slot);

        add_constant_case(&mux, offers(m, channel),
                          (unsigned)piece->token->kind << HGUM_TUSER_KIND |
                              (unsigned)piece->final << HGUM_TUSER_FINAL |
                              piece->elements << HGUM_TUSER_COUNT);
        if (slot == 0)
            add_lanes(s, &mux, channel);
        if (slot == 0 && channel->list)
            add_constant_case(&mux, m->ends[channel->list->index], (unsigned)HGUM_END << HGUM_TUSER_KIND);
    }
    return emit_mux(&mux, slot, "user");
}

/* For waveforms alone: the engine ignores it, so synthesis drops it. */
static const char *emit_tag(const struct sender *s, struct entrants in, size_t slot)
{
    const struct module *m = s->m;
    const unsigned bits = m->design->tree->tag_bits;
    struct mux mux = {.m = m, .bits = bits};

    for (size_t i = 0; i < in.count; i++) {
        const struct channel *channel = in.list[i];
        add_constant_case(&mux, offers(m, channel), piece_in(channel, slot)->token->tag);
        if (slot == 0 && channel->list)
            add_constant_case(&mux, m->ends[channel->list->index], channel->list->end_token->tag);
    }

    const char *name = emit_mux(&mux, slot, "tag");
    return slot == 0 ? arena_printf(m->arena, "%s ? %u'd0 : %s", s->aborts, bits, name) : name;
}

static const char *emit_offered(const struct module *m, const char **faults, const char *suffix)
{
    const char **items = arena_alloc(m->arena, m->channels->count, sizeof *items);

    for (size_t i = 0; i < m->channels->count; i++)
        if (faults[i])
            items[i] = arena_printf(m->arena, "(%s && %s)", m->completes[i], faults[i]);

    const char *any = emit_any(m, "tok", suffix, items, m->channels->count);
    return any ? any : "1'b0";
}

/* A beat with a bad value gets the error flag on its last token, whose data the engine then shows as the
 * code. */
static void emit_codes(const struct sender *s, struct slot *token)
{
    const struct module *m = s->m;
    const int bits = HGUM_ERROR_BITS;
    const char *bad_enum = emit_offered(m, s->bad_enum, "bad_enum");
    const char *bad_variant = emit_offered(m, s->bad_variant, "bad_variant");
    const char *code = signal_name(m, "tok", "code");

    line(m->w, "wire [%d:0] %s =", bits - 1, code);
    line(m->w, "    %s[%d] ? %d'd%d :", token->user, HGUM_TUSER_ERROR, bits, HGUM_E_ABORTED);
    line(m->w, "    %s ? %d'd%d :", bad_enum, bits, HGUM_E_PORT_ENUM);
    line(m->w, "    %s ? %d'd%d :", bad_variant, bits, HGUM_E_SELECTOR);
    line(m->w, "    %s[%d:0];", token->data, bits - 1);
    token->data = arena_printf(m->arena, "{%s[%u:%d], %s}", token->data,
                               8 * m->design->options.tokens.token_bytes - 1, bits, code);
    token->user = arena_printf(
        m->arena, "%s | %s", token->user,
        user_bits(m, arena_printf(m->arena, "%s || %s", bad_enum, bad_variant), 1, HGUM_TUSER_ERROR));
}

/* The token that the beat on offer has for this slot. */
static struct slot emit_entrant(const struct sender *s, struct entrants in, size_t slot)
{
    struct slot token = {.last = slot == 0 ? s->closes : "1'b0", .id = s->id};

    token.valid = emit_valid(s, in, slot);
    token.data = emit_data(s->m, in, slot);
    token.user = emit_user(s, in, slot);
    token.dest = emit_tag(s, in, slot);
    if (slot == 0 && s->has_own_codes)
        emit_codes(s, &token);
    return token;
}

static const char *all_but_valid(const struct module *m, struct slot token)
{
    const bool has_id = m->design->options.id_bits != 0;

    return arena_printf(m->arena, "{%s%s%s, %s, %s, %s}", has_id ? token.id : "", has_id ? ", " : "",
                        token.dest, token.last, token.user, token.data);
}

void emit_line(const struct sender *s)
{
    static const struct slot port = {"tok_tvalid", "tok_tdata", "tok_tuser",
                                     "tok_tdest",  "tok_tlast", "tok_tid"};
    const struct module *m = s->m;
    const unsigned bits = token_bits(m->design);
    struct entrants in = {arena_alloc(m->arena, m->channels->count, sizeof *in.list), m->channels->count};
    const char *full = NULL;
    const char *held = NULL;

    for (size_t i = 0; i < in.count; i++)
        in.list[i] = m->channels->list[i];
    for (size_t slot = 0; slot < m->channels->most_pieces; slot++) {
        const size_t before = in.count;
        in.count = 0;
        for (size_t i = 0; i < before; i++)
            if (in.list[i]->piece_count > slot)
                in.list[in.count++] = in.list[i];

        blank(m->w);
        line(m->w, slot == 0 ? "// The last token of the beat on offer"
                             : "// The token before that, in a longer beat");

        const struct slot token = emit_entrant(s, in, slot);
        const char *valid = token.valid;
        const char *rest = all_but_valid(m, token);
        if (slot == 0) {
            line(m->w, "assign tok_moves = tok_tready && %s;", valid);
        } else {
            /* An abort lets the kernel withdraw a beat, and the engine must not see a token withdrawn. */
            valid = arena_printf(m->arena, "%s || (tok_tready && %s)", full, valid);
            rest = arena_printf(m->arena, "%s ? %s : %s", full, held, rest);
        }
        if (slot + 1 == m->channels->most_pieces) {
            line(m->w, "assign %s = %s;", port.valid, valid);
            line(m->w, "assign %s = %s;", all_but_valid(m, port), rest);
            break;
        }
        full = signal_name(m, "tok", arena_printf(m->arena, "line_%zu_valid_q", slot));
        held = signal_name(m, "tok", arena_printf(m->arena, "line_%zu_q", slot));
        line(m->w, "reg %s;", full);
        line(m->w, "reg [%u:0] %s;", bits - 1, held);
        line(m->w, "always @(posedge aclk) if (!aresetn || tok_tready) %s <= aresetn && (%s);", full, valid);
        line(m->w, "always @(posedge aclk) if (tok_tready) %s <= %s;", held, rest);
    }
    if (s->room)
        emit_room(s);
}
