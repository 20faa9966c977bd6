/* The receiver's last stage under --whole: registers in which steps make a beat. */
#include "gen/ports/steps.h"
#include "hgum_error.h"

struct gatherer {
    const struct module *m;
    struct positions at;
    const char *takes, *is_fresh; /* see hgum_whole_offer */
    const char *beat_valid, *first_valid;

    /* By beat: the conditions under which the step on offer is its last. */
    struct closers {
        const char **terms;
        size_t count;
    } * closers;
};

struct verdict declare_verdict(const struct module *m)
{
    if (m->ports == m->channels)
        return (struct verdict){"done_valid", "done_ready", "done_error", "done_tid", "tid"};

    const unsigned id_bits = m->design->options.id_bits;
    struct verdict verdict = {.id = "1'b0", .step_id = "1'b0"};
    verdict.valid = signal_name(m, "verdict", "valid");
    verdict.ready = signal_name(m, "verdict", "ready");
    verdict.error = signal_name(m, "verdict", "error");
    line(m->w, "wire %s, %s;", verdict.valid, verdict.ready);
    line(m->w, "wire %s%s;", range(m, HGUM_ERROR_BITS), verdict.error);
    if (id_bits != 0) {
        verdict.id = signal_name(m, "verdict", "id");
        verdict.step_id = signal_name(m, "step", "tid");
        line(m->w, "wire %s%s, %s;", range(m, id_bits), verdict.id, verdict.step_id);
    }
    declare_steps(m);
    return verdict;
}

static void add_closer(const struct gatherer *g, const struct channel *beat, const char *condition)
{
    if (!beat)
        return;

    struct closers *closers = &g->closers[beat->index];
    closers->terms = arena_grow(g->m->arena, closers->terms, closers->count, sizeof *closers->terms);
    closers->terms[closers->count++] = arena_printf(g->m->arena, "(%s)", condition);
}

/* `beat` runs on into these parts, unless it is NULL, and does so after the step on offer if `before`. */
static void find_closers(const struct gatherer *g, const struct part *part, const struct channel *beat,
                         const char *before)
{
    const struct module *m = g->m;

    for (; part; part = part->next) {
        if (part->is_joined || part->head) {
            beat = first_channel(part)->beat;
            before = part->is_joined ? m->ends[part->index] : m->completes[part->head->index];
        }
        if (part->is_joined)
            continue;

        const bool is_choice = part->container->kind == LAYOUT_CHOICE;
        for (size_t i = 0; i < part->body_count; i++)
            find_closers(g, part->bodies[i], is_choice ? beat : NULL,
                         is_choice ? start_enters(m, part, i) : NULL);
        if (part->end)
            add_closer(g, first_channel(part->bodies[0])->beat, m->ends[part->index]);
        add_closer(g, is_choice ? NULL : beat, before);
        beat = NULL;
    }
    add_closer(g, beat, before);
}

static const char *emit_register(const struct module *m, const char *stem, unsigned bits, const char *load,
                                 const char *value)
{
    const char *name = signal_name(m, stem, "q");

    line(m->w, "reg %s%s;", range(m, bits), name);
    line(m->w, "always @(posedge aclk) if (%s) %s <= %s;", load, name, value);
    return name;
}

/* `comes` is NULL for what is in the first step. That has one enable in every beat, so that synthesis can
 * give all their ports the same registers. */
static void emit_store(const struct gatherer *g, const struct field *port, struct grid grid,
                       const char *comes, const char *data)
{
    const struct module *m = g->m;

    line(m->w, "hgum_whole_store #(%s) %s (", grid.parameters, signal_name(m, port->name, "store"));
    line(m->w, "    .clk(aclk), .clear(%s), .write(%s), %s,", comes ? g->is_fresh : "1'b0",
         comes ? arena_printf(m->arena, "%s && %s", g->takes, comes) : g->is_fresh, grid.place);
    line(m->w, "    .data(%s), .port(%s));", data, port->name);
}

/* No number on the wire gives a small Rest's length. */
static void emit_rest_length(const struct gatherer *g, const struct part *rest)
{
    const struct module *m = g->m;
    const struct field *port = beat_port(rest->head, rest->port);
    const unsigned bits = (unsigned)port->bits;
    const struct channel *lanes = rest->elements;
    const char *seen = signal_name(m, rest->stem, "seen_q");

    line(m->w, "reg [%u:0] %s;", bits - 1, seen);
    line(m->w, "always @(posedge aclk)");
    line(m->w, "    if (%s) %s <= %u'd0;", m->completes[rest->head->index], seen, bits);
    line(m->w, "    else if (%s) %s <= %s + %s;", element_passes(m, rest), seen, seen,
         lanes ? resized(m->arena, lanes->count, bits_for(lanes->lanes), bits) : literal(m->arena, 1, bits));
    emit_store(g, port, grid_of(m, &g->at, rest->head, port, bits), m->ends[rest->index], seen);
}

static void emit_step(const struct gatherer *g, const struct channel *step)
{
    const struct module *m = g->m;

    line(m->w, "assign %s = %s;", step->ready, g->takes);
    for (const struct field *field = step->fields; field < step->fields + step->field_count; field++) {
        const struct field *port = beat_port(step, field->port);
        if (!port)
            continue;

        const uint64_t bits = word_bits_of(field, port);
        emit_store(g, port, grid_of(m, &g->at, step, port, bits),
                   is_lone_first(step) ? NULL : m->completes[step->index],
                   resized(m->arena, field->name, field->bits * field->items.count, (unsigned)bits));
    }
    if (step == step->part->head && step->part->port && !step->part->number)
        emit_rest_length(g, step->part);
}

static const char *offered(const struct gatherer *g, const struct channel *beat)
{
    return beat == first_channel(g->m->ports->root) ? g->first_valid : g->beat_valid;
}

/* Returns whether the kernel would take it now, and sets `closes`. */
static const char *emit_beat(const struct gatherer *g, const struct channel *beat, const char **closes)
{
    const struct module *m = g->m;
    const struct closers *closers = &g->closers[beat->index];
    const struct channel *lanes = beat->count ? beat->part->source->elements : NULL;

    blank(m->w);
    *closes = emit_any(m, beat->stem, "closes", closers->terms, closers->count);

    const char *is_full =
        emit_register(m, arena_printf(m->arena, "%s_full", beat->stem), 1, g->takes, *closes);
    line(m->w, "assign %s = %s && %s;", beat->valid, offered(g, beat), is_full);
    if (beat->list)
        line(m->w, "assign %s = %s && %s;", beat->list->end, beat->valid,
             emit_register(m, beat->list->end, 1, g->takes, beat->list->source->end));
    if (lanes)
        line(m->w, "assign %s = %s;", beat->count,
             emit_register(m, beat->count, bits_for(beat->lanes), g->takes, lanes->count));
    else if (beat->count)
        line(m->w, "assign %s = !%s;", beat->count, beat->list ? beat->list->end : "1'b0");
    return arena_printf(m->arena, "(%s && %s)", is_full, beat->ready);
}

static void emit_last_marks(const struct gatherer *g)
{
    const struct module *m = g->m;

    for (size_t i = 0; i < m->ports->part_count; i++) {
        const struct part *part = m->ports->parts[i];
        if (part->last)
            line(m->w, "assign %s = %s && %s;", part->last, offered(g, first_channel(part->source)->beat),
                 emit_register(m, part->last, 1, g->takes, part->source->last));
    }
}

/* What the steps and the beats tell hgum_whole_offer. */
struct handshake {
    const char *step_valid, *step_closes, *beat_ready;
};

static void emit_offer(const struct gatherer *g, const struct verdict *verdict, struct handshake h)
{
    const struct module *m = g->m;
    const unsigned id_bits = m->design->options.id_bits;

    if (id_bits == 0)
        line(m->w, "wire tid, done_tid;");
    line(m->w, "hgum_whole_offer #(.ID_BITS(%u)) %s (", id_bits ? id_bits : 1,
         signal_name(m, "beat", "offer"));
    line(m->w, "    .clk(aclk), .rst_n(aresetn), .step_valid(%s), .step_ready(%s),", h.step_valid, g->takes);
    line(m->w, "    .step_closes(%s), .step_id(%s), .is_fresh(%s),", h.step_closes, verdict->step_id,
         g->is_fresh);
    line(m->w, "    .verdict_valid(%s), .verdict_ready(%s), .verdict_error(%s), .verdict_id(%s),",
         verdict->valid, verdict->ready, verdict->error, verdict->id);
    line(m->w, "    .beat_valid(%s), .first_valid(%s), .beat_ready(%s), .beat_id(tid),", g->beat_valid,
         g->first_valid, h.beat_ready);
    line(m->w, "    .done_valid(done_valid), .done_ready(done_ready), .done_error(done_error), "
               ".done_tid(done_tid));");
}

void emit_gather(const struct module *m, const struct verdict *verdict)
{
    const struct channels *steps = m->channels, *beats = m->ports;
    const char **valids = arena_alloc(m->arena, steps->count, sizeof *valids);
    const char **closes = arena_alloc(m->arena, beats->count, sizeof *closes);
    const char **readies = arena_alloc(m->arena, beats->count, sizeof *readies);
    struct gatherer g = {m, emit_positions(m),
                         .closers = arena_alloc(m->arena, beats->count, sizeof *g.closers)};
    struct handshake h;

    g.takes = signal_name(m, "beat", "has_room");
    g.is_fresh = signal_name(m, "beat", "is_fresh");
    g.beat_valid = signal_name(m, "beat", "valid");
    g.first_valid = signal_name(m, "beat", "first_valid");
    blank(m->w);
    line(m->w, "// Steps gather in the ports' registers, which a beat's first step clears.");
    line(m->w, "wire %s, %s, %s, %s;", g.takes, g.is_fresh, g.beat_valid, g.first_valid);
    for (size_t i = 0; i < steps->count; i++) {
        if (steps->list[i]->is_hidden)
            continue;
        emit_step(&g, steps->list[i]);
        valids[i] = steps->list[i]->valid;
    }
    find_closers(&g, steps->root, NULL, NULL);
    for (size_t i = 0; i < beats->count; i++)
        if (!beats->list[i]->is_hidden)
            readies[i] = emit_beat(&g, beats->list[i], &closes[i]);
    blank(m->w);
    emit_last_marks(&g);
    h.step_valid = emit_any(m, "step", "comes", valids, steps->count);
    h.step_closes = emit_any(m, "step", "closes", closes, beats->count);
    h.beat_ready = emit_any(m, "beat", "ready", readies, beats->count);
    emit_offer(&g, verdict, h);
}
