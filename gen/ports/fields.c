/* Ties a channel's fields to the bytes of its beat. */
#include <inttypes.h>

#include "gen/ports/module.h"

#define SLICES_A_LINE 2

struct slice {
    uint64_t high, low;
};

/* The bits of the items below `*left`, as far down as they touch. A bool is read from its whole byte. */
static struct slice next_slice(const struct field *field, size_t *left, bool reads_bool)
{
    struct slice slice = {.low = field->offsets[--*left]};
    slice.high = slice.low + (reads_bool ? 8 : field->bits) - 1;
    while (*left != 0 && field->offsets[*left - 1] + field->bits == slice.low)
        slice.low = field->offsets[--*left];
    return slice;
}

/* Writes `before`, the field's slices as one vector, and `after`. */
static void emit_slices(const struct module *m, const struct field *field, const char *bits,
                        const char *before, const char *after)
{
    const bool reads_bool = field->is_bool && !m->is_sender;
    const char *text = "";
    size_t slices = 0;

    for (size_t left = field->count; left != 0;) {
        const struct slice slice = next_slice(field, &left, reads_bool);
        text = arena_printf(m->arena, "%s%s%s%s[%" PRIu64 ":%" PRIu64 "]", text, *text ? ", " : "",
                            reads_bool ? "|" : "", bits, slice.high, slice.low);
        if (++slices % SLICES_A_LINE == 0 && left != 0) {
            line(m->w, "%s%s%s,", before, slices == SLICES_A_LINE ? "{" : "", text);
            before = "    ";
            text = "";
        }
    }
    line(m->w, "%s%s%s%s%s", before, slices > 1 && slices <= SLICES_A_LINE ? "{" : "", text,
         slices > 1 ? "}" : "", after);
}

static void emit_field(const struct module *m, const struct field *field, const char *bits)
{
    if (m->is_sender && field->name)
        emit_slices(m, field, bits, "assign ", arena_printf(m->arena, " = %s;", field->name));
    else if (m->is_sender)
        emit_slices(m, field, bits, "assign ",
                    arena_printf(m->arena, " = %" PRIu64 "'d0;", field->bits * field->count));
    else if (field->name)
        emit_slices(m, field, bits, arena_printf(m->arena, "assign %s = ", field->name), ";");
}

const char *emit_beat_bits(const struct module *m, const struct channel *channel)
{
    const char *bits = signal_name(m, channel->stem, "bits");

    line(m->w, "wire %s%s;", range(m, 8 * channel->bytes), bits);
    for (size_t i = 0; i < channel->field_count; i++)
        emit_field(m, &channel->fields[i], bits);
    return bits;
}
