/* The sender's first stage under --whole. A beat's first step goes to the engine as the beat is taken, so the
 * two share a handshake. The other steps come from registers, and are always on offer. */
#include <inttypes.h>

#include "gen/ports/lengths.h"
#include "gen/ports/steps.h"

struct scatterer {
    const struct module *m;
    struct positions at;
    const char *scatters;
};

static void emit_pick(const struct scatterer *s, const struct channel *step, const struct field *port,
                      uint64_t word_bits, const char *data)
{
    const struct module *m = s->m;
    const struct grid grid = grid_of(m, &s->at, step, port, word_bits);

    if (is_lone_first(step)) {
        line(m->w, "assign %s = %s;", data, port->name);
        return;
    }
    line(m->w, "hgum_whole_pick #(%s, .IS_FIRST(1'b%d)) %s (", grid.parameters, step->beat->source == step,
         signal_name(m, data, "pick"));
    line(m->w, "    .clk(aclk), .holds(%s), .port(%s), %s, .data(%s));", s->scatters, port->name, grid.place,
         data);
}

/* The same into a wire of its own. NULL is a port that has no room for anything. */
static const char *picked(const struct scatterer *s, const struct channel *step, const struct field *port,
                          unsigned bits)
{
    const struct module *m = s->m;

    if (!port)
        return literal(m->arena, 0, bits);

    const char *data = signal_name(m, port->name, "now");
    line(m->w, "wire [%" PRIu64 ":0] %s;", port->bits - 1, data);
    emit_pick(s, step, port, port->bits, data);
    return resized(m->arena, data, port->bits, bits);
}

/* What stands in place of the port of a Sized whose length follows from the beat. */
static const struct field *emit_length_port(const struct scatterer *s, const struct channel *step,
                                            const struct field *sized)
{
    const struct module *m = s->m;
    const struct part *part = step->part;
    const size_t count = part->rows * (is_in_words(step) ? part->lanes : 1);
    const char **rows = arena_alloc(m->arena, count, sizeof *rows);
    struct field *port = arena_alloc(m->arena, 1, sizeof *port);

    if (count == 0)
        return NULL;
    for (size_t i = 0; i < count; i++)
        rows[i] = emit_joined_length(m, step->beat, sized, i);
    *port =
        (struct field){.name = signal_name(m, sized->name, "all"), .bits = sized->bits, .items.count = count};
    line(m->w, "wire [%" PRIu64 ":0] %s = %s;", count * port->bits - 1, port->name,
         side_by_side(m->arena, rows, count));
    return port;
}

static void emit_fields(const struct scatterer *s, const struct channel *step)
{
    const struct module *m = s->m;

    for (const struct field *field = step->fields; field < step->fields + step->field_count; field++) {
        const unsigned bits = (unsigned)(field->bits * field->items.count);
        const struct field *port = beat_port(step, field->port);
        if (!field->name)
            continue;
        if (!port && field->role == FIELD_NUMBER)
            port = emit_length_port(s, step, field);
        if (port && port->bits == field->bits)
            emit_pick(s, step, port, bits, field->name);
        else
            line(m->w, "assign %s = %s;", field->name, picked(s, step, port, bits));
    }
}

static void emit_handshake(const struct scatterer *s, const struct channel *step)
{
    const struct module *m = s->m;
    const struct channel *beat = step->beat;

    if (!beat || beat->source != step) {
        line(m->w, "assign %s = 1'b%d;", step->valid, beat != NULL);
        return;
    }

    const char *again = is_lone_first(step) ? "" : arena_printf(m->arena, " || %s", s->scatters);
    const char *afresh = is_lone_first(step) ? "" : arena_printf(m->arena, " && !%s", s->scatters);
    line(m->w, "assign %s = %s%s;", step->valid, beat->valid, again);
    line(m->w, "assign %s = %s%s;", beat->ready, step->ready, afresh);
    if (beat->list)
        line(m->w, "assign %s = %s%s;", beat->list->source->end, beat->list->end, afresh);
}

/* Gives the steps of a small repeat the counts and marks that a kernel would. */
static void emit_small_marks(const struct scatterer *s, const struct part *part)
{
    const struct module *m = s->m;
    const struct channel *lanes = part->elements;
    const unsigned most = lanes ? lanes->lanes : 1, count_bits = bits_for(most);
    const unsigned bits = bits_for(part->lanes > most ? part->lanes : most + 1);
    const char *left = signal_name(m, part->stem, "to_send_q");
    const char *is_last = arena_printf(m->arena, "%s < %u'd%u", left, bits, most + 1);
    const bool is_fixed = part->container->counting == COUNT_CONSTANT;
    const char *length = is_fixed       ? literal(m->arena, part->lanes, bits)
                         : part->number ? resized(m->arena, part->number, part->number_bits, bits)
                                        : picked(s, part->head, beat_port(part->head, part->port), bits);
    const char *starts =
        is_fixed ? arena_printf(m->arena, "tok_restart || (tok_moves && %s)", m->ends[part->index])
                 : m->completes[part->head->index];

    line(m->w, "reg [%u:0] %s;", bits - 1, left);
    line(m->w, "always @(posedge aclk)");
    line(m->w, "    if (%s) %s <= %s;", starts, left, length);
    line(m->w, "    else if (%s) %s <= %s ? %u'd0 : %s - %u'd%u;", element_passes(m, part), left, is_last,
         bits, left, bits, most);
    if (lanes)
        line(m->w, "assign %s = %s ? %s : %u'd%u;", lanes->count, is_last,
             resized(m->arena, left, bits, count_bits), count_bits, most);
    if (part->end)
        line(m->w, "assign %s = %s == %u'd0;", part->end, left, bits);
    else
        line(m->w, "assign %s = %s;", part->last, is_last);
}

/* Passes the kernel's count and mark on. The mark counts at the element's last step. */
static void emit_large_marks(const struct scatterer *s, const struct part *part)
{
    const struct module *m = s->m;
    const struct part *shown = part->shown;

    if (part->elements)
        line(m->w, "assign %s = %s;", part->elements->count, shown->elements->count);
    if (part->last && part->elements)
        line(m->w, "assign %s = %s;", part->last, shown->last);
    if (!part->last || part->elements)
        return;

    const char *kept = signal_name(m, shown->last, "q");
    line(m->w, "reg %s;", kept);
    line(m->w, "assign %s = %s ? %s : %s;", part->last, s->scatters, kept, shown->last);
    line(m->w, "always @(posedge aclk) %s <= %s;", kept, part->last);
}

static const char *is_amid_beat(const struct scatterer *s, const struct channel *step, const char *due)
{
    if (step->is_hidden || !step->beat || is_lone_first(step))
        return NULL;
    if (step->beat->source != step)
        return due;

    const struct part *part = step->part;
    return arena_printf(s->m->arena, "(|{%s, %s})", part->around ? s->at.row[part->around->index] : "1'b0",
                        is_in_words(step) ? s->at.word[part->index] : "1'b0");
}

void emit_scatter(const struct module *m, const char *scatters, const char *const *due)
{
    const struct channels *steps = m->channels;
    const struct scatterer s = {m, emit_positions(m), scatters};
    const char **amid = arena_alloc(m->arena, steps->count, sizeof *amid);

    for (size_t i = 0; i < steps->count; i++) {
        const struct channel *step = steps->list[i];
        amid[i] = is_amid_beat(&s, step, due[i]);
        if (step->is_hidden)
            continue;
        blank(m->w);
        emit_handshake(&s, step);
        emit_fields(&s, step);
    }
    blank(m->w);
    for (size_t i = 0; i < steps->part_count; i++) {
        const struct part *part = steps->parts[i];
        if (part->shown && part->shown->elements)
            emit_large_marks(&s, part);
        else if (!part->shown && (part->elements || part->end))
            emit_small_marks(&s, part);
    }

    const char *any = emit_any(m, "step", "is_amid_beat", amid, steps->count);
    line(m->w, "assign %s = %s;", scatters, any ? any : "1'b0");
}
