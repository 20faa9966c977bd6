/* Works out which containers a beat ends. The receiver shows that as end marks, and the sender needs it to
 * know what is due next. */
#include <inttypes.h>

#include "gen/ports/module.h"

const char *sequence_ends(const struct module *m, const struct part *first)
{
    const char *ends = NULL;

    for (const struct part *part = first; part; part = part->next)
        if (m->is_sender || part->container || !part->head->is_hidden)
            ends = m->ends[part->index];
    return ends;
}

const char *element_passes(const struct module *m, const struct part *repeat)
{
    return arena_printf(m->arena, "tok_moves && %s", sequence_ends(m, repeat->bodies[0]));
}

const char *start_enters(const struct module *m, const struct part *part, size_t body)
{
    const char *start = m->completes[part->head->index];

    if (!part->number)
        return start;
    return arena_printf(m->arena, "%s && %s %s %u'd%zu", start, part->number,
                        part->container->kind == LAYOUT_CHOICE ? "==" : "!=", part->number_bits, body);
}

static const char *emit_witness(const struct module *m, const struct part *part)
{
    const char *bit = arena_printf(m->arena, "tok_tuser[%d]", HGUM_TUSER_FINAL);
    if (part->witness_ends_element)
        return bit;

    const char *final = signal_name(m, part->stem, "final");
    const char *kept = signal_name(m, part->stem, "final_q");
    line(m->w, "reg %s;", kept);
    line(m->w, "wire %s = tok_tvalid && tok_tdest == %u'd%" PRIu32 " ? %s : %s;", final,
         m->design->tree->tag_bits, part->witness->tag, bit, kept);
    line(m->w, "always @(posedge aclk) %s <= %s;", kept, final);
    return final;
}

/* A long count lies on no handshake's path: its flag is a register, and it follows a step one cycle late. */
static const char *emit_counter(const struct module *m, const struct part *part)
{
    const uint32_t length = part->container->bound;
    const unsigned bits = part->number ? part->number_bits : bits_for(length);
    if (bits == 1)
        return "1'b1";

    const char *left = signal_name(m, part->stem, "left_q");
    const char *stepped = signal_name(m, part->stem, "stepped_q");
    const char *final = signal_name(m, part->stem, "final_q");
    const char *step = element_passes(m, part);
    const char *count = part->number ? part->number : arena_printf(m->arena, "%u'd%" PRIu32, bits, length);
    const char *load = part->number ? m->completes[part->head->index]
                                    : arena_printf(m->arena, "tok_restart || (%s && %s)", step, final);

    line(m->w, "reg %s%s;", range(m, bits), left);
    line(m->w, "reg %s, %s;", stepped, final);
    line(m->w, "always @(posedge aclk)");
    line(m->w, "    if (%s) begin", load);
    line(m->w, "        %s <= %s;", left, count);
    line(m->w, "        %s <= 1'b0;", stepped);
    line(m->w, "        %s <= %s == %u'd1;", final, count, bits);
    line(m->w, "    end else begin");
    line(m->w, "        if (%s) %s <= %s - %u'd1;", stepped, left, left, bits);
    line(m->w, "        %s <= %s;", stepped, step);
    line(m->w, "        if (%s) %s <= %s == (%s ? %u'd3 : %u'd2);", step, final, left, stepped, bits, bits);
    line(m->w, "    end");
    return final;
}

static const char *emit_final(const struct module *m, const struct part *part)
{
    if (part->elements && part->elements->is_vector)
        return m->is_sender ? part->last : arena_printf(m->arena, "tok_tuser[%d]", HGUM_TUSER_FINAL);
    return part->witness && !m->is_sender ? emit_witness(m, part) : emit_counter(m, part);
}

static void emit_variants_end(const struct module *m, const struct part *part)
{
    line(m->w, "    (%s", m->completes[part->head->index]);
    for (size_t i = 0; i < part->body_count; i++)
        if (sequence_ends(m, part->bodies[i]))
            line(m->w, "     && %s != %u'd%zu", part->number, part->number_bits, i);
    line(m->w, "    )");
    for (size_t i = 0; i < part->body_count; i++)
        if (sequence_ends(m, part->bodies[i]))
            line(m->w, "    || %s", sequence_ends(m, part->bodies[i]));
    line(m->w, "    ;");
}

static void emit_elements_end(const struct module *m, const struct part *part)
{
    /* The sender goes by the kernel's mark, and the engine or the counter checks that. */
    const char *final = m->is_sender && has_mark(part) ? part->last : m->final[part->index];

    if (part->number)
        line(m->w, "    (%s && %s == %u'd0) ||", m->completes[part->head->index], part->number,
             part->number_bits);
    line(m->w, "    (%s && %s);", sequence_ends(m, part->bodies[0]), final);
}

static const char *emit_container_end(const struct module *m, const struct part *part)
{
    const char *ends = m->is_sender ? signal_name(m, part->stem, "ends") : part->last;

    blank(m->w);
    line(m->w, "// The end of %s", comment_text(m->arena, part->path));
    if (part->container->kind != LAYOUT_CHOICE)
        m->final[part->index] = emit_final(m, part);
    line(m->w, "%s %s =", m->is_sender ? "wire" : "assign", ends);
    if (part->container->kind == LAYOUT_CHOICE)
        emit_variants_end(m, part);
    else
        emit_elements_end(m, part);
    return ends;
}

/* Backwards, since a container's end follows from those of the parts inside it. */
void emit_marks(const struct module *m)
{
    for (size_t i = m->channels->part_count; i-- != 0;) {
        const struct part *part = m->channels->parts[i];
        if (!part->container)
            m->ends[i] = m->completes[part->head->index];
        else if (!part->end)
            m->ends[i] = emit_container_end(m, part);
    }
}
