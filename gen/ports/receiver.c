/* NAME_receiver: decodes the deserializer's tags into channels. It adds no register to a token's way. */
#include <inttypes.h>

#include "gen/ports/ports.h"
#include "gen/ports/steps.h"
#include "hgum_error.h"

static const char contract[] =
    "Gives each message's fields on channels, one beat at a time in the wire's order, and then its verdict "
    "on the done channel. Tie the ready of a channel that you do not need to 1.\n" DONE_READY_PATH;

/* Beside what the sender has too. */
struct receiver {
    const struct module *m;
    struct verdict done;
    const char **held; /* by piece: the registers that gather a beat */

    /* The flaws of the message's first bad beat, until its verdict is taken. NULL where the schema has none.
     */
    const char *flawed, *kept[FLAW_KINDS];

    /* By channel: the engine waits for its ready; and its beat would be on offer, but has that flaw. */
    const char **waits, **found[FLAW_KINDS];
};

static void declare_flaws(struct receiver *r)
{
    static const char *const names[] = {
        [FLAW_BOOL] = "bad_bool_q", [FLAW_ENUM] = "bad_enum_q", [FLAW_CONST] = "bad_const_q"};
    const struct module *m = r->m;

    for (enum flaw flaw = 0; flaw < FLAW_KINDS; flaw++) {
        r->found[flaw] = arena_alloc(m->arena, m->channels->count, sizeof(const char *));
        if (any_may_have_flaw(m->channels, flaw))
            line(m->w, "reg %s;", r->kept[flaw] = signal_name(m, "tok", names[flaw]));
    }
    r->flawed = emit_any(m, "tok", "has_flaw", r->kept, FLAW_KINDS);
    line(m->w, "wire %stok_flawed =", range(m, HGUM_ERROR_BITS));
    for (enum flaw flaw = 0; flaw < FLAW_KINDS; flaw++)
        if (r->kept[flaw])
            line(m->w, "    %s ? %d'd%d :", r->kept[flaw], HGUM_ERROR_BITS, flaw_code(flaw));
    line(m->w, "    %d'd0;", HGUM_ERROR_BITS);
}

static void emit_flaws(const struct receiver *r)
{
    const struct module *m = r->m;

    for (enum flaw flaw = 0; flaw < FLAW_KINDS; flaw++) {
        if (!r->kept[flaw])
            continue;
        blank(m->w);
        line(m->w, "// A beat is dropped, and so is the rest of its message, if %s.",
             hgum_error_text(flaw_code(flaw)));

        const char *found = emit_any(m, "tok", "finds_flaw", r->found[flaw], m->channels->count);
        line(m->w, "always @(posedge aclk) %s <= aresetn && (%s || (%s && !(%s && %s)));", r->kept[flaw],
             found, r->kept[flaw], r->done.valid, r->done.ready);
    }
}

static void emit_done(const struct receiver *r)
{
    const struct module *m = r->m;
    const unsigned id_bits = m->design->options.id_bits;
    const int bits = HGUM_ERROR_BITS;

    line(m->w, "wire tok_moves = tok_tvalid && tok_tready;");
    line(m->w, "wire tok_restart = !aresetn || (tok_moves && tok_tlast);");
    blank(m->w);
    line(m->w,
         "// The engine's bad verdict is a token of its own. Any other follows the message's last token.");
    line(m->w, "reg done_q;");
    line(m->w, "wire done_clear = !done_q || %s;", r->done.ready);
    line(m->w, "wire tok_bad = tok_tvalid && tok_tuser[%d];", HGUM_TUSER_ERROR);
    line(m->w, "always @(posedge aclk) done_q <= aresetn && (!done_clear || (tok_restart && !tok_bad));");
    line(m->w, "assign %s = done_q || tok_bad;", r->done.valid);
    line(m->w, "assign %s = done_q ? tok_flawed : tok_bad ? tok_tdata[%d:0] : %d'd0;", r->done.error,
         bits - 1, bits);
    if (id_bits != 0) {
        line(m->w, "reg %sdone_tid_q;", range(m, id_bits));
        line(m->w, "always @(posedge aclk) if (done_clear) done_tid_q <= tok_tid;");
        line(m->w, "assign %s = done_q ? done_tid_q : tok_tid;", r->done.id);
        line(m->w, "assign %s = tok_tid;", r->done.step_id);
    }
}

static const char *piece_is(const struct module *m, size_t piece)
{
    return arena_printf(m->arena, "tok_piece_q == %u'd%zu", bits_for(m->channels->most_pieces - 1), piece);
}

/* `completes`, by channel: the token on offer is the last of its beat. */
static void emit_piece_counter(const struct module *m, const char **completes)
{
    const unsigned bits = bits_for(m->channels->most_pieces - 1);
    const char *steps = "tok_moves";

    for (size_t i = 0; i < m->channels->count; i++)
        if (m->channels->list[i]->list)
            steps = arena_printf(m->arena, "tok_moves && tok_tuser[%d +: %d] != %d", HGUM_TUSER_KIND,
                                 HGUM_TUSER_KIND_BITS, HGUM_END);
    blank(m->w);
    line(m->w, "// Which token of a beat is on offer. A List's end is a beat by itself.");

    const char *whole = emit_any(m, "tok", "ends_beat", completes, m->channels->count);
    line(m->w, "always @(posedge aclk)");
    line(m->w, "    if (tok_restart || (tok_tready && %s)) tok_piece_q <= %u'd0;", whole, bits);
    line(m->w, "    else if (%s) tok_piece_q <= tok_piece_q + %u'd1;", steps, bits);
}

/* All channels share these registers, since one beat is gathered at a time. Returns their names. */
static const char **emit_held_tokens(const struct module *m)
{
    const struct channels *all = m->channels;
    const char **held = arena_alloc(m->arena, all->most_pieces, sizeof *held);
    uint32_t *bytes = arena_alloc(m->arena, all->most_pieces, sizeof *bytes);

    if (all->most_pieces > 1)
        line(m->w, "reg %stok_piece_q;", range(m, bits_for(all->most_pieces - 1)));
    for (size_t c = 0; c < all->count; c++)
        for (size_t i = 0; i + 1 < all->list[c]->piece_count; i++)
            if (bytes[i] < all->list[c]->pieces[i].bytes)
                bytes[i] = all->list[c]->pieces[i].bytes;
    for (size_t i = 0; i + 1 < all->most_pieces; i++) {
        held[i] = signal_name(m, "tok_held", arena_printf(m->arena, "%zu_q", i));
        line(m->w, "reg [%" PRIu32 ":0] %s;", 8 * bytes[i] - 1, held[i]);
        line(m->w, "always @(posedge aclk) if (%s) %s <= tok_tdata[%" PRIu32 ":0];", piece_is(m, i), held[i],
             8 * bytes[i] - 1);
    }
    return held;
}

/* A List's end has no bytes, and the registers then hold those of some other beat. */
static const char *held_bytes(const struct module *m, const struct channel *channel, const char *held,
                              uint32_t bytes)
{
    const char *bits = arena_printf(m->arena, "%s[%" PRIu32 ":0]", held, 8 * bytes - 1);

    if (!channel->list)
        return bits;
    return arena_printf(m->arena, "%s ? %" PRIu32 "'d0 : %s", channel->list->end, 8 * bytes, bits);
}

static void emit_data(const struct receiver *r, const struct channel *channel)
{
    const struct module *m = r->m;

    emit_spans(m, channel);
    for (size_t i = 0; i < channel->piece_count; i++) {
        const struct piece *piece = &channel->pieces[i];
        if (piece->bytes != 0)
            line(m->w, "assign %s = %s;", span_bytes(m, channel, piece->offset, piece->bytes),
                 i + 1 < channel->piece_count
                     ? held_bytes(m, channel, r->held[i], piece->bytes)
                     : arena_printf(m->arena, "tok_tdata[%" PRIu32 ":0]", 8 * piece->bytes - 1));
    }
    if (channel->is_vector)
        line(m->w, "assign %s = tok_tuser[%u:%d];", channel->count,
             HGUM_TUSER_COUNT + bits_for(channel->lanes) - 1, HGUM_TUSER_COUNT);
    else if (channel->count)
        line(m->w, "assign %s = !%s;", channel->count, channel->list ? channel->list->end : "1'b0");
}

/* Returns `offer`, less the beats that have a bad value. No check reaches the engine's ready: such a beat
 * goes in this cycle or the next. */
static const char *emit_checks(const struct receiver *r, const struct channel *channel, const char *offer)
{
    const char *good = offer;

    for (enum flaw flaw = 0; flaw < FLAW_KINDS; flaw++) {
        const char *bad = emit_check(r->m, channel, flaw);
        if (!bad)
            continue;
        r->found[flaw][channel->index] = arena_printf(r->m->arena, "(%s && %s)", offer, bad);
        good = arena_printf(r->m->arena, "%s && !%s", good, bad);
    }
    return good;
}

/* Returns the wire that says that the token on offer is the last of the channel's beat. */
static const char *emit_channel(const struct receiver *r, const struct channel *channel)
{
    const struct module *m = r->m;
    const struct part *list = channel->list;
    const unsigned tag_bits = m->design->tree->tag_bits;
    const size_t last = channel->piece_count - 1;
    const size_t i = channel->index;
    const bool is_first = channel == first_channel(m->channels->root);
    const char *unflawed = r->flawed ? arena_printf(m->arena, " && !%s", r->flawed) : "";
    const char *whole = signal_name(m, channel->stem, "is_whole");
    const char *offer = arena_printf(m->arena, "%s%s%s", whole, is_first ? " && done_clear" : "", unflawed);

    blank(m->w);
    line(m->w, "// At %s", comment_text(m->arena, channel->path));
    line(m->w, "wire %s = tok_tvalid && tok_tdest == %u'd%" PRIu32 "%s%s;", whole, tag_bits,
         channel->pieces[last].token->tag, last != 0 ? " && " : "", last != 0 ? piece_is(m, last) : "");
    emit_data(r, channel);
    offer = emit_checks(r, channel, offer);
    if (!list) {
        r->waits[i] = arena_printf(m->arena, is_first ? "(%s && !(%s && done_clear))" : "(%s && !%s)", whole,
                                   channel->ready);
        line(m->w, "assign %s = %s;", channel->valid, offer);
        m->completes[i] = channel->valid;
        return whole;
    }
    m->completes[i] = signal_name(m, list->stem, "goes_on");
    m->ends[list->index] = signal_name(m, list->stem, "ends");
    r->waits[i] = arena_printf(m->arena, "((%s || %s) && !%s)", whole, list->end, channel->ready);
    line(m->w, "assign %s = tok_tvalid && tok_tdest == %u'd%" PRIu32 ";", list->end, tag_bits,
         list->end_token->tag);
    line(m->w, "wire %s = %s;", m->completes[i], offer);
    line(m->w, "wire %s = %s%s;", m->ends[list->index], list->end, unflawed);
    line(m->w, "assign %s = %s || %s;", channel->valid, m->completes[i], m->ends[list->index]);
    return whole;
}

static void emit_ready(const struct receiver *r)
{
    const struct module *m = r->m;

    blank(m->w);

    const char *waits = emit_any(m, "tok", "is_held_up", r->waits, m->channels->count);
    line(m->w, "assign tok_tready = tok_bad ? !done_q && %s : %s!%s;", r->done.ready,
         r->flawed ? arena_printf(m->arena, "%s ? !done_q : ", r->flawed) : "", waits);
}

void emit_receiver(struct output *output, const struct channels *ports)
{
    const struct module module = module_open(output, ports, false, contract);
    const struct module *m = &module;
    const struct channels *channels = m->channels;
    const char **whole = arena_alloc(m->arena, channels->count, sizeof *whole);
    struct receiver r = {.m = m, .waits = arena_alloc(m->arena, channels->count, sizeof *r.waits)};

    emit_body_start(m);
    r.done = declare_verdict(m);
    emit_engine(m, "tok", "");
    declare_flaws(&r);
    emit_done(&r);
    r.held = emit_held_tokens(m);
    for (size_t i = 0; i < channels->count; i++)
        whole[i] = emit_channel(&r, channels->list[i]);
    emit_ready(&r);
    emit_flaws(&r);
    if (channels->most_pieces > 1)
        emit_piece_counter(m, whole);
    emit_marks(m);
    if (ports->steps)
        emit_gather(m, &r.done);
    module_close(m);
}
