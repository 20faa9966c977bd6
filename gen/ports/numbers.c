/* Between a count, selector or length as the wire has it, and its port. */
#include <inttypes.h>
#include <string.h>

#include "gen/ports/lengths.h"
#include "gen/ports/module.h"

static unsigned width_of(const struct field *field)
{
    return 8 * field->segment->container->number_bytes;
}

/* What the wire's number has above the port's. */
static int64_t excess_of(const struct layout *container)
{
    return container->plus + container->nul;
}

static bool is_mapped(const struct layout *container)
{
    return container->kind == LAYOUT_CHOICE && !has_plain_selectors(container);
}

/* The rest of an assignment, which may have several lines. */
static void emit_value(const struct module *m, const char *head, const char *value)
{
    const char *end = strchr(value, '\n');

    for (const char *margin = " "; end;
         margin = "    ", head = "", value = end + 1, end = strchr(value, '\n'))
        line(m->w, "%s%s%.*s", head, margin, (int)(end - value), value);
    line(m->w, "%s%s%s;", head, *head ? " " : "    ", value);
}

static const char *arm_note(const struct module *m, const struct layout_arm *arm)
{
    return arena_printf(m->arena, "  // \"%s\"", comment_text(m->arena, arm->member->name));
}

/* A selector that names no variant never leaves the engine. */
static void emit_variant(const struct module *m, const struct field *field, const char *number)
{
    const struct layout *choice = field->segment->container;
    size_t other = 0;

    for (size_t i = 0; i < choice->arm_count; i++) {
        const struct layout_arm *arm = &choice->arms[i];
        if (arm->is_other)
            other = i;
        else
            line(m->w, "    %s == %u'h%" PRIx32 " ? %" PRIu64 "'d%zu :%s", number, width_of(field),
                 arm->selector, field->bits, i, arm_note(m, arm));
    }
    line(m->w, "    %" PRIu64 "'d%zu;", field->bits, other);
}

/* The beat that ends a Rest has no bytes, and shows zeros. */
static void emit_port(const struct module *m, const struct channel *channel, const struct field *field,
                      const char *number)
{
    const struct layout *container = field->segment->container;
    const unsigned bits = (unsigned)field->bits;
    const bool hides = channel->list && (is_mapped(container) || excess_of(container) != 0);
    const char *head =
        arena_printf(m->arena, "assign %s =%s", field->name,
                     hides ? arena_printf(m->arena, " %s ? %u'd0 :", channel->list->end, bits) : "");

    if (is_mapped(container)) {
        line(m->w, "%s", head);
        emit_variant(m, field, number);
    } else {
        emit_value(m, head,
                   plus_constant(m->arena, resized(m->arena, number, width_of(field), bits),
                                 -excess_of(container), bits));
    }
    if (container->has_other)
        line(m->w, "assign %s = %s;", field[1].name, number);
}

static void emit_selector(const struct module *m, const struct field *field, const char *number)
{
    const struct layout *choice = field->segment->container;

    line(m->w, "assign %s =", number);
    for (size_t i = 0; i < choice->arm_count; i++) {
        const struct layout_arm *arm = &choice->arms[i];
        line(m->w, "    %s == %" PRIu64 "'d%zu ? %s :%s", field->name, field->bits, i,
             arm->is_other ? field[1].name
                           : arena_printf(m->arena, "%u'h%" PRIx32, width_of(field), arm->selector),
             arm_note(m, arm));
    }
    line(m->w, "    %u'h0;", width_of(field));
}

const char *emit_number(const struct module *m, const struct channel *channel, const struct field *field)
{
    const struct layout *container = field->segment->container;
    const unsigned width = width_of(field);
    const char *number =
        signal_name(m, field->name ? field->name : channel->stem, field->name ? "wire" : "sized");
    const char *head = arena_printf(m->arena, "assign %s =", number);

    line(m->w, "wire [%u:0] %s;", width - 1, number);
    if (!m->is_sender)
        emit_port(m, channel, field, number);
    else if (!field->name)
        emit_value(m, head, emit_length(m, channel, field));
    else if (is_mapped(container))
        emit_selector(m, field, number);
    else
        emit_value(m, head,
                   plus_constant(m->arena, resized(m->arena, field->name, field->bits, width),
                                 excess_of(container), width));
    /* A negative `plus` can make the port the wider, and the sum then wraps round to the right number. */
    if (m->is_sender && field->name && field->bits > width)
        line(m->w, "wire %s = |%s[%" PRIu64 ":%u];", signal_name(m, field->name, "unused"), field->name,
             field->bits - 1, width);
    return number;
}

bool may_have_bad_variant(const struct channel *channel)
{
    const struct layout *choice = channel->part->container;

    return choice && is_mapped(choice) &&
           (choice->has_other || choice->arm_count >> channel->part->number_bits == 0);
}

const char *emit_variant_check(const struct module *m, const struct channel *channel)
{
    if (!may_have_bad_variant(channel))
        return NULL;

    const struct part *part = channel->part;
    const struct layout *choice = part->container;
    const struct field *other = &channel->fields[channel->field_count - 1];
    const char *bad = signal_name(m, part->number, "bad");

    line(m->w, "wire %s = {1'b0, %s} >= %u'd%zu", bad, part->number, part->number_bits + 1,
         choice->arm_count);
    for (size_t i = 0; i < choice->arm_count; i++) {
        if (!choice->arms[i].is_other)
            continue;
        line(m->w, "    || (%s == %u'd%zu && (1'b0", part->number, part->number_bits, i);
        for (const struct layout_arm *arm = choice->arms; arm < choice->arms + choice->arm_count; arm++)
            if (!arm->is_other)
                line(m->w, "        || %s == %" PRIu64 "'h%" PRIx32, other->name, other->bits, arm->selector);
        line(m->w, "    ))");
    }
    line(m->w, "    ;");
    return bad;
}
