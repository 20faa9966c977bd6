#include "gen/ports/steps.h"

#include <inttypes.h>

void declare_steps(const struct module *m)
{
    const struct channels *steps = m->channels;

    line(m->w, "// The engine moves a beat in steps, which are the channels of the ports without --whole.");
    for (size_t i = 0; i < steps->count; i++) {
        const struct channel *step = steps->list[i];
        if (step->is_hidden)
            continue;
        line(m->w, "wire %s, %s;", step->valid, step->ready);
        for (const struct named_port *port = channel_ports(m->arena, step); port->name; port++)
            line(m->w, "wire [%" PRIu64 ":0] %s;", port->bits - 1, port->name);
    }
    for (size_t i = 0; i < steps->part_count; i++) {
        const struct part *part = steps->parts[i];
        if (part->last && !part->elements && (!m->is_sender || has_mark(part)))
            line(m->w, "wire %s;", part->last);
    }
    blank(m->w);
}

bool is_lone_first(const struct channel *step)
{
    return step->beat->source == step && !step->part->around && !is_in_words(step);
}

static size_t words_of(const struct part *repeat)
{
    return (repeat->lanes + repeat->elements->lanes - 1) / repeat->elements->lanes;
}

/* Counts a small repeat's elements, or the words of them. */
static const char *emit_index(const struct module *m, const struct part *repeat, unsigned bits)
{
    const char *index = signal_name(m, repeat->stem, "index_q");

    line(m->w, "reg [%u:0] %s;", bits - 1, index);
    line(m->w, "always @(posedge aclk)");
    line(m->w, "    if (tok_restart || (tok_moves && %s)) %s <= %u'd0;", m->ends[repeat->index], index, bits);
    line(m->w, "    else if (%s) %s <= %s + %u'd1;", element_passes(m, repeat), index, index, bits);
    return index;
}

static const char *emit_row(const struct module *m, const struct positions *at, const struct part *repeat)
{
    const unsigned bits = bits_for(repeat->rows * repeat->lanes);
    const char *index = emit_index(m, repeat, bits_for(repeat->lanes));

    if (!repeat->around)
        return index;

    const char *row = signal_name(m, repeat->stem, "row");
    line(m->w, "wire [%u:0] %s = %s * %u'd%zu + %s;", bits - 1, row,
         resized(m->arena, at->row[repeat->around->index], bits_for(repeat->rows), bits), bits, repeat->lanes,
         resized(m->arena, index, bits_for(repeat->lanes), bits));
    return row;
}

struct positions emit_positions(const struct module *m)
{
    const size_t count = m->channels->part_count;
    const struct positions at = {arena_alloc(m->arena, count, sizeof *at.row),
                                 arena_alloc(m->arena, count, sizeof *at.word)};

    blank(m->w);
    line(m->w, "// Where the step on offer lies in its beat");
    for (size_t i = 0; i < count; i++) {
        const struct part *part = m->channels->parts[i];
        if (part->rows == 0 || part->lanes == 0)
            continue;
        if (!part->elements)
            at.row[i] = emit_row(m, &at, part);
        else
            at.word[i] = words_of(part) > 1 ? emit_index(m, part, bits_for(words_of(part))) : "1'b0";
    }
    return at;
}

uint64_t word_bits_of(const struct field *field, const struct field *port)
{
    return port->bits * field->items.count;
}

struct grid grid_of(const struct module *m, const struct positions *at, const struct channel *step,
                    const struct field *port, uint64_t word_bits)
{
    const struct part *part = step->part;

    return (struct grid){arena_printf(m->arena, ".ROWS(%zu), .ROW_BITS(%" PRIu64 "), .WORD_BITS(%" PRIu64 ")",
                                      part->rows, port->bits * port->items.count / part->rows, word_bits),
                         arena_printf(m->arena, ".row(%s), .word(%s)",
                                      part->around ? at->row[part->around->index] : "1'b0",
                                      is_in_words(step) ? at->word[part->index] : "1'b0")};
}
