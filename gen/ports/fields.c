/* Ties a channel's fields to the bytes of its beat. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "gen/ports/module.h"

/* Its items cannot all be tied at once. */
static bool is_spread(const struct field *field)
{
    const struct repeat *repeat = field->items.repeat;
    return repeat && field->items.count > 1 &&
           (repeat->outer || repeat->stride != field->bits || field->swapped_bytes != 0 ||
            field->role == FIELD_CONST);
}

bool has_item_loop(const struct channels *channels)
{
    for (size_t c = 0; c < channels->count; c++) {
        const struct channel *channel = channels->list[c];
        for (const struct field *field = channel->fields; field < channel->fields + channel->field_count;
             field++)
            if (is_spread(field) || (field->items.count > 1 && may_have_flaw(field, FLAW_ENUM)))
                return true;
    }
    return false;
}

void emit_body_start(const struct module *m)
{
    declare_tokens(m, "tok");
    if (has_item_loop(m->channels))
        line(m->w, "genvar tok_item;");
    blank(m->w);
}

const char *item_offset(struct arena *arena, const struct items *items)
{
    const char *offset = arena_printf(arena, "%" PRIu64, items->offset);
    size_t inner = 1;

    for (const struct repeat *repeat = items->count > 1 ? items->repeat : NULL; repeat;
         inner *= repeat->count, repeat = repeat->outer) {
        const char *index = inner == 1 ? "tok_item" : arena_printf(arena, "(tok_item / %zu)", inner);
        if (repeat->outer)
            index = arena_printf(arena, "(%s %% %zu)", index, repeat->count);
        offset = arena_printf(arena, "%s + %" PRIu64 " * %s", offset, repeat->stride, index);
    }
    return offset;
}

const char *constant_text(struct arena *arena, const struct type *type)
{
    char *digits = arena_alloc(arena, 2 * type->size + 1, 1);

    for (size_t i = 0; i < type->size; i++)
        snprintf(digits + 2 * i, 3, "%02x", type->constant[type->size - 1 - i]);
    return arena_printf(arena, "%" PRIu64 "'h%s", 8 * type->size, digits);
}

static const char *slice(const struct module *m, const struct channel *channel, const struct field *field,
                         struct items items, uint64_t bits)
{
    return arena_printf(m->arena, "%s[%s +: %" PRIu64 "]", m->spans[channel->index][field->span],
                        item_offset(m->arena, &items), bits);
}

const char *item_bits(const struct module *m, const struct channel *channel, const struct field *field)
{
    const uint64_t bits =
        field->role == FIELD_NUMBER ? 8 * field->segment->container->number_bytes : field->bits;
    const uint64_t end = field->shift + bits;
    const char **slices = arena_alloc(m->arena, field->swapped_bytes, sizeof *slices);
    size_t count = 0;

    if (field->swapped_bytes == 0)
        return slice(m, channel, field, field->items, bits);
    for (uint64_t low = field->shift; low < end; low = low / 8 * 8 + 8) {
        struct items items = field->items;
        items.offset += 8 * (field->swapped_bytes - 1 - low / 8) + low % 8;
        slices[count++] = slice(m, channel, field, items, low / 8 == end / 8 ? end - low : 8 - low % 8);
    }
    return side_by_side(m->arena, slices, count);
}

static const char *loop_stem(const struct field *field)
{
    return field->name ? field->name : field->role == FIELD_CONST ? "constant" : "padding";
}

void begin_item_loop(const struct module *m, const struct field *field, const char *label)
{
    line(m->w, "generate for (tok_item = 0; tok_item < %zu; tok_item = tok_item + 1) begin : %s",
         field->items.count, signal_name(m, loop_stem(field), label));
    indent(m->w);
}

void end_item_loop(const struct module *m)
{
    outdent(m->w);
    line(m->w, "end endgenerate");
}

/* What stands for an item outside the beat, or for all of them where they are not spread. */
static const char *field_value(const struct module *m, const struct channel *channel,
                               const struct field *field)
{
    const uint64_t bits = field->bits;

    if (field->role == FIELD_NUMBER)
        return emit_number(m, channel, field);
    if (field->role == FIELD_CONST)
        return constant_text(m->arena, field->type);
    if (field->role == FIELD_PADDING)
        return arena_printf(m->arena, "%" PRIu64 "'d0", is_spread(field) ? bits : bits * field->items.count);
    if (!is_spread(field))
        return field->name;
    return arena_printf(m->arena, "%s[%" PRIu64 " * tok_item +: %" PRIu64 "]", field->name, bits, bits);
}

static void emit_field(const struct module *m, const struct channel *channel, const struct field *field)
{
    if (field->role == FIELD_OTHER || field->role == FIELD_UNTIED || (!field->name && !m->is_sender))
        return;

    const char *value = field_value(m, channel, field);
    const char *bits = field->items.count == 1 || is_spread(field)
                           ? item_bits(m, channel, field)
                           : slice(m, channel, field, (struct items){field->items.offset, 1, NULL},
                                   field->bits * field->items.count);

    if (is_spread(field))
        begin_item_loop(m, field, "items");
    line(m->w, "assign %s = %s;", m->is_sender ? bits : value, m->is_sender ? value : bits);
    if (is_spread(field))
        end_item_loop(m);
}

void emit_spans(const struct module *m, const struct channel *channel)
{
    const char **spans = m->spans[channel->index] = arena_alloc(m->arena, channel->span_count, sizeof *spans);

    for (size_t i = 0; i < channel->span_count; i++) {
        const struct beat_span *span = &channel->spans[i];
        spans[i] = signal_name(m, channel->stem,
                               i == 0 ? "bits" : arena_printf(m->arena, "bits_from_%" PRIu64, span->offset));
        line(m->w, "wire %s%s;", range(m, 8 * span->bytes), spans[i]);
    }
    for (size_t i = 0; i < channel->field_count; i++)
        emit_field(m, channel, &channel->fields[i]);
}

static int compare_with_span(const void *key, const void *item)
{
    const uint64_t offset = *(const uint64_t *)key;
    const struct beat_span *span = item;

    return offset < span->offset ? -1 : offset >= span->offset + span->bytes;
}

const char *span_bytes(const struct module *m, const struct channel *channel, uint64_t offset, uint64_t bytes)
{
    const struct beat_span *span =
        bsearch(&offset, channel->spans, channel->span_count, sizeof *span, compare_with_span);
    const char **slices = NULL;
    size_t count = 0;

    for (; bytes != 0; span++) {
        const uint64_t low = offset - span->offset;
        const uint64_t taken = bytes < span->bytes - low ? bytes : span->bytes - low;
        slices = arena_grow(m->arena, slices, count, sizeof *slices);
        slices[count++] =
            arena_printf(m->arena, "%s[%" PRIu64 ":%" PRIu64 "]",
                         m->spans[channel->index][span - channel->spans], 8 * (low + taken) - 1, 8 * low);
        offset += taken;
        bytes -= taken;
    }
    return side_by_side(m->arena, slices, count);
}
