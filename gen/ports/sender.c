/* NAME_sender: follows the schema with one flag a channel, and takes the due channel's beat in one cycle. */
#include "gen/ports/sender.h"

#include "gen/ports/ports.h"
#include "gen/ports/steps.h"
#include "hgum_error.h"

static const char contract[] =
    "Takes each message's fields from channels, in the wire's order. A channel is ready only when the schema "
    "has it next, so a beat may be offered early, and a constant one may have its valid tied to 1. Hold a "
    "beat until it is taken.\n"
    "No output depends combinationally on an input, but for the ready of a channel whose beats take several "
    "tokens: it follows a List's end at once.";

static void declare_scatter(struct sender *s)
{
    const struct module *m = s->m;

    declare_steps(m);
    s->scatters = signal_name(m, "beat", "scatters");
    s->aborts = signal_name(m, "tok", "aborts");
    s->flushes = signal_name(m, "tok", "flushes");
    line(m->w, "wire %s;  // a beat that has been taken has steps left", s->scatters);
    line(m->w, "wire %s = abort_valid && !%s;", s->aborts, s->scatters);
    line(m->w, "wire %s = flush && !%s;", s->flushes, s->scatters);
}

static void emit_start(const struct sender *s)
{
    const struct module *m = s->m;
    const unsigned id_bits = m->design->options.id_bits;

    line(m->w, "wire tok_moves;  // a beat or an abort is taken");
    line(m->w, "wire %s;  // it ends the message", s->closes);
    line(m->w, "wire tok_restart = !aresetn || (tok_moves && %s);", s->closes);
    line(m->w, "reg tok_started_q;");
    line(m->w, "always @(posedge aclk) tok_started_q <= !tok_restart && (tok_started_q || tok_moves);");
    line(m->w, "assign idle = !tok_started_q;");
    line(m->w, "assign abort_ready = tok_tready%s%s;", s->scatters ? " && !" : "",
         s->scatters ? s->scatters : "");
    if (id_bits != 0) {
        line(m->w, "reg %stok_tid_q;", range(m, id_bits));
        line(m->w, "wire %s%s = idle ? tid : tok_tid_q;", range(m, id_bits), s->id);
        line(m->w, "always @(posedge aclk) tok_tid_q <= %s;", s->id);
    }
}

static void emit_handshake(const struct sender *s, const struct channel *channel)
{
    const struct module *m = s->m;
    const struct part *list = channel->list;
    const size_t i = channel->index;
    const char *due = s->due[i] = signal_name(m, channel->stem, "due_q");
    const char *takes = channel->piece_count == 1
                            ? due
                            : arena_printf(m->arena, "%s && %s", due, has_room(s, channel->piece_count));

    blank(m->w);
    line(m->w, "// At %s", comment_text(m->arena, channel->path));
    line(m->w, "reg %s;", due);
    m->completes[i] = signal_name(m, channel->stem, "offers");
    line(m->w, "wire %s = %s && %s%s%s;", m->completes[i], takes, channel->valid, list ? " && !" : "",
         list ? list->end : "");
    if (list) {
        m->ends[list->index] = signal_name(m, list->stem, "ends");
        line(m->w, "wire %s = %s && %s && %s;", m->ends[list->index], due, channel->valid, list->end);
    }
    /* A List's end takes one token, where its channel's other beats may take several. */
    if (list && channel->piece_count > 1)
        takes = arena_printf(m->arena, "((%s) || %s)", takes, m->ends[list->index]);
    line(m->w, "assign %s = tok_tready && %s;", channel->ready, takes);
    emit_spans(m, channel);
    s->bad_enum[i] = emit_check(m, channel, FLAW_ENUM);
    s->bad_variant[i] = emit_variant_check(m, channel);
}

static void emit_due(const struct sender *s, const struct channel *channel, const char *next)
{
    const struct module *m = s->m;
    const char *due = s->due[channel->index];

    line(m->w, "always @(posedge aclk)");
    line(m->w, "    if (tok_restart) %s <= 1'b%d;", due, channel == first_channel(m->channels->root));
    line(m->w, "    else if (tok_moves) %s <= %s;", due, next);
}

static void emit_order(const struct sender *s, const struct part *part, const char *entered);

static void emit_container_order(const struct sender *s, const struct part *part, const char *entered)
{
    const struct module *m = s->m;
    const char *final = has_mark(part) ? part->last : m->final[part->index];

    for (size_t i = 0; i < part->body_count; i++) {
        if (!part->bodies[i])
            continue;
        const char *next = part->head ? start_enters(m, part, i) : entered;
        const char *element_ends = sequence_ends(m, part->bodies[i]);
        if (part->end)
            next = arena_printf(m->arena, "%s || %s", next, element_ends);
        else if (final)
            next = arena_printf(m->arena, "%s || (%s && !%s)", next, element_ends, final);
        emit_order(s, part->bodies[i], next);
    }
}

/* `entered`: the beat on offer leads to `part`. */
static void emit_order(const struct sender *s, const struct part *part, const char *entered)
{
    for (; part; part = part->next) {
        if (part->head)
            emit_due(s, part->head, entered);
        if (part->container)
            emit_container_order(s, part, entered);
        entered = s->m->ends[part->index];
    }
}

bool sender_has_own_codes(const struct channels *channels)
{
    if (channels->steps)
        return sender_has_own_codes(channels->steps);
    for (size_t i = 0; i < channels->count; i++)
        if (may_have_bad_variant(channels->list[i]))
            return true;
    return any_may_have_flaw(channels, FLAW_ENUM);
}

void emit_sender(struct output *output, const struct channels *ports)
{
    const struct module module = module_open(output, ports, true, contract);
    const struct module *m = &module;
    const struct channels *channels = m->channels;
    struct sender sender = {
        .m = m,
        .has_own_codes = sender_has_own_codes(channels),
        .closes = signal_name(m, "tok", "closes"),
        .id = signal_name(m, "tok", "id"),
        .aborts = "abort_valid",
        .flushes = "flush",
        .due = arena_alloc(m->arena, channels->count, sizeof *sender.due),
        .bad_enum = arena_alloc(m->arena, channels->count, sizeof *sender.bad_enum),
        .bad_variant = arena_alloc(m->arena, channels->count, sizeof *sender.bad_variant),
    };

    emit_body_start(m);
    if (ports->steps)
        declare_scatter(&sender);
    emit_engine(m, emit_queue(m), sender.has_own_codes ? ", .CODED_ERRORS(1)" : "");
    emit_start(&sender);
    declare_line(&sender);
    for (size_t i = 0; i < channels->count; i++)
        emit_handshake(&sender, channels->list[i]);
    emit_marks(m);
    blank(m->w);
    line(m->w, "// What is due after the beat on offer");
    emit_order(&sender, channels->root, "1'b0");
    line(m->w, "assign %s = %s || %s;", sender.closes, sender.aborts, sequence_ends(m, channels->root));
    if (ports->steps)
        emit_scatter(m, sender.scatters, sender.due);
    emit_line(&sender);
    module_close(m);
}
