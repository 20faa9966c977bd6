/* kernel.sv of a new project, whose logic sends the blank reply of model.c. */
#include <inttypes.h>
#include <string.h>

#include "gen/project/project.h"
#include "gen/wiring/signals.h"

struct starter {
    struct arena *arena;
    struct writer *w;
    const struct side *reply;
    struct signals signals;
};

static const char *out(const struct starter *s, const char *port)
{
    return signal_for(&s->signals, port);
}

/* A number as a literal of the field's width, for each of its items. */
static const char *each_item(struct arena *arena, const struct channel *channel, const struct field *field,
                             uint64_t bits, uint64_t number)
{
    const char *value = arena_printf(arena, "%" PRIu64 "'d%" PRIu64, bits, number);
    const uint64_t count = field->items.count * field->bits / bits;

    if (number == 0)
        return "'0";
    if (channel->lanes != 0)
        return arena_printf(arena, "{%" PRIu64 " * OUT%s{%s}}", count / channel->lanes,
                            strchr(channel->lanes_constant, '_'), value);
    return count > 1 ? arena_printf(arena, "{%" PRIu64 "{%s}}", count, value) : value;
}

static const char *blank_value(struct arena *arena, const struct blank *blank, const struct channel *channel,
                               const struct field *field)
{
    const struct type *type = field->type;

    if (field->role == FIELD_UNTIED)
        return "'0";
    if (field->role != FIELD_VALUE)
        return each_item(arena, channel, field, field->bits, blank_number(blank, channel, field));
    if (type->kind == TYPE_TEXT)
        return each_item(arena, channel, field, 8, (uint8_t)type->filling);
    return each_item(arena, channel, field, field->bits,
                     type->kind == TYPE_ENUM ? type->members[0].value : 0);
}

/* Sets `port` on the channel's beat number `last`, from 0, and then counts again. */
static void emit_blank_mark(const struct starter *s, const struct channel *channel, const char *port,
                            uint64_t last)
{
    const char *mark = out(s, port);

    if (last == 0) {
        line(s->w, "  assign %s = 1'b1;", mark);
        return;
    }
    line(s->w, "  logic [31:0] sent_%s;", mark);
    line(s->w, "  assign %s = sent_%s == %" PRIu64 ";", mark, mark, last);
    line(s->w, "  always_ff @(posedge aclk) begin");
    line(s->w, "    if (%s && %s%s) sent_%s <= %s ? 0 : sent_%s + 1;", out(s, channel->valid),
         out(s, channel->ready),
         channel->list && port != channel->list->end
             ? arena_printf(s->arena, " && !%s", out(s, channel->list->end))
             : "",
         mark, mark, mark);
    line(s->w, "    if (!aresetn) sent_%s <= 0;", mark);
    line(s->w, "  end");
}

/* Any elements go one a beat. */
static void emit_blank_channel(const struct starter *s, const struct channel *channel)
{
    const struct blank *blank = s->reply->blank;
    const struct part *part = channel->part;

    for (const struct field *field = channel->fields; field < channel->fields + channel->field_count; field++)
        if (field->name)
            line(s->w, "  assign %s = %s;", out(s, field->name),
                 blank_value(s->arena, blank, channel, field));
    if (channel->count)
        line(s->w, "  assign %s = 1;", out(s, channel->count));
    if (channel->count && part->last) {
        const uint64_t elements = blank_elements(blank, part);
        emit_blank_mark(s, channel, part->last, elements - (elements != 0));
    }
    if (channel->list)
        emit_blank_mark(s, channel, channel->list->end, blank_elements(blank, channel->list));
}

static void emit_blank_reply(const struct starter *s)
{
    const struct channels *reply = s->reply->channels;
    const struct channel *first = first_channel(reply->root);
    /* A reply that starts with a Fixed comes back to its first channel. */
    const bool repeats = !reply->root->head;

    if (repeats)
        line(s->w, "  assign in_done_ready = out_idle && (good ? %s : out_abort_ready);",
             out(s, first->ready));
    else
        line(s->w, "  assign in_done_ready = good ? %s : out_abort_valid && out_abort_ready;",
             out(s, first->ready));
    for (size_t c = 0; c < reply->count; c++) {
        const struct channel *channel = reply->list[c];
        const char *start = repeats ? "good || !out_idle" : "good";
        if (channel->is_hidden)
            continue;
        blank(s->w);
        line(s->w, "  assign %s = %s;", out(s, channel->valid),
             channel == first                       ? start
             : blank_uses(s->reply->blank, channel) ? "1'b1"
                                                    : "1'b0");
        emit_blank_channel(s, channel);
    }
}

void emit_kernel(struct arena *arena, struct output *output, const struct side *reply, struct diag *diag)
{
    struct template t = template_open(arena, output, "kernel.sv", "new_kernel.sv.in");
    struct output *ports = output_new(arena);

    if (!emit_typed_ports(arena, ports, reply->channels->design, diag))
        return;
    template_advance(&t);
    emit_blank_reply(&(struct starter){arena, t.w, reply, signals_of(ports, reply->channels, true, diag)});
    template_advance(&t);
}
