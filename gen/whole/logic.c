#include "gen/whole/logic.h"

#include <inttypes.h>

unsigned levels_for(size_t inputs)
{
    return inputs <= 1 ? 0 : (bits_for(inputs - 1) + 1) / 2;
}

const struct signal *flow_and(struct flow *f, const struct signal *a, const struct signal *b)
{
    if (is_constant(a) || is_constant(b))
        return is_constant(a) ? (a->most ? b : a) : (b->most ? a : b);
    /* Mostly it folds into the LUT before or after it. */
    return flow_op(f, "and", 1, a->level != 0 && a->level == b->level, "$0 && $1", SIGNALS(a, b));
}

const struct signal *flow_not(struct flow *f, const struct signal *a)
{
    return is_constant(a) ? flow_constant(f, 1, !a->most) : flow_op(f, "not", 1, 0, "!$0", SIGNALS(a));
}

/* "$0 || $1", or with `backwards` "$1, $0". */
static const char *listed(struct flow *f, size_t count, const char *between, bool backwards)
{
    struct arena_stream text;
    FILE *out = arena_stream_open(&text);

    for (size_t i = 0; i < count; i++)
        fprintf(out, "%s$%zu",
                i == 0 ? "" : arena_printf(f->m->arena, "%s%s", between, i % 4 ? " " : "\n        "),
                backwards ? count - 1 - i : i);
    return arena_stream_close(f->m->arena, &text);
}

static size_t count_of(const struct signal *const *signals)
{
    size_t count = 0;

    while (signals[count])
        count++;
    return count;
}

unsigned any_levels(const struct flow *f, const struct signal *const *conditions)
{
    const unsigned stage = flow_stage(f, conditions, 0), level = flow_level(conditions, stage);
    size_t inputs = 0;

    if (level >= STAGE_LEVELS)
        return levels_for(count_of(conditions));
    /* One that comes a level later takes the place of four. */
    for (const struct signal *const *at = conditions; *at; at++)
        inputs += (size_t)1 << 2 * ((*at)->stage == stage ? (*at)->level : 0);
    return levels_for(inputs) <= STAGE_LEVELS ? levels_for(inputs) - level : levels_for(count_of(conditions));
}

const struct signal *flow_any(struct flow *f, const char *name, const struct signal *const *conditions)
{
    const struct signal **live = arena_alloc(f->m->arena, count_of(conditions) + 1, sizeof(struct signal *));
    size_t count = 0;

    for (; *conditions; conditions++) {
        if (!is_constant(*conditions))
            live[count++] = *conditions;
        else if ((*conditions)->most)
            return *conditions;
    }
    if (count <= 1)
        return count ? live[0] : flow_constant(f, 1, 0);
    return flow_op(f, name, 1, any_levels(f, live), listed(f, count, " ||", false), live);
}

const struct signal *flow_is(struct flow *f, const struct signal *number, uint64_t value)
{
    if (is_constant(number) || bits_for(value) > number->bits)
        return flow_constant(f, 1, number->most == value);
    return flow_op(f, arena_printf(f->m->arena, "is_%" PRIu64, value), 1, levels_for(number->bits),
                   "$0 == $1", SIGNALS(number, flow_constant(f, number->bits, value)));
}

static bool has_bit(uint64_t number, unsigned bit)
{
    return bit < 64 && (number >> bit & 1);
}

const struct signal *flow_above(struct flow *f, const struct signal *number, uint64_t value)
{
    if (is_constant(number) || value >= number->most)
        return flow_constant(f, 1, number->most > value);

    if (value == 0)
        return flow_op(f, "any", 1, levels_for(number->bits), "|$0", SIGNALS(number));

    /* As gates, with one term for each run of like bits in the value: a carry chain is slow to enter and to
     * leave. */
    const struct signal **runs = arena_alloc(f->m->arena, number->bits + 1, sizeof(struct signal *));
    const char *text = "";
    size_t count = 0;
    for (unsigned low = (unsigned)__builtin_ctzll(~value), end = low; low < number->bits; low = end) {
        const bool is_one = has_bit(value, low);
        while (end < number->bits && has_bit(value, end) == is_one)
            end++;
        runs[count] = flow_slice(f, number, low, end - low);
        text = !*text
                   ? arena_printf(f->m->arena, "|$%zu", count)
                   : arena_printf(f->m->arena, is_one ? "(&$%zu) && (%s)" : "(|$%zu) || (%s)", count, text);
        count++;
    }
    return flow_op(f, arena_printf(f->m->arena, "above_%" PRIu64, value), 1, levels_for(number->bits), text,
                   runs);
}

const struct signal *flow_if(struct flow *f, const struct signal *condition, const struct signal *signal)
{
    const struct signal *zero = flow_constant(f, signal->bits, 0);

    if (is_constant(condition) || (is_constant(signal) && signal->most == 0))
        return is_constant(condition) && condition->most ? signal : zero;
    /* As a mask: synthesis would make a multiplexer into a register's reset, which is slower. */
    return flow_at_most(f,
                        flow_op(f, "if", signal->bits, !is_constant(signal),
                                arena_printf(f->m->arena, "{%u{$0}} & $1", signal->bits),
                                SIGNALS(condition, signal)),
                        is_constant(signal) ? UINT64_MAX : signal->most);
}

const struct signal *flow_join(struct flow *f, const char *name, const struct signal *const *signals)
{
    const size_t count = count_of(signals);
    unsigned bits = 0;

    for (size_t i = 0; i < count; i++)
        bits += signals[i]->bits;
    if (count == 1)
        return signals[0];
    return flow_op(f, name, bits, 0, arena_printf(f->m->arena, "{%s}", listed(f, count, ",", true)), signals);
}

/* For each signal that some of these are slices of, one slice that spans them. */
static const struct signal **spans_of(struct flow *f, const struct signal **const *places)
{
    size_t count = 0;

    while (places[count])
        count++;

    const struct signal **spans = arena_alloc(f->m->arena, count + 1, sizeof(struct signal *));
    for (size_t i = 0; i < count; i++) {
        const struct signal *signal = *places[i], **span = spans;
        while (*span && whole_of(*span) != whole_of(signal))
            span++;
        if (!*span)
            *span = signal;

        const unsigned low = signal->low < (*span)->low ? signal->low : (*span)->low;
        const unsigned end = signal->low + signal->bits, span_end = (*span)->low + (*span)->bits;
        *span = flow_slice(f, whole_of(signal), low, (end > span_end ? end : span_end) - low);
    }
    return spans;
}

const struct signal *flow_pack(struct flow *f, const struct signal **const *places)
{
    return flow_join(f, "fields", spans_of(f, places));
}

void flow_unpack(struct flow *f, const struct signal *packed, const struct signal **const *places)
{
    const struct signal **spans = spans_of(f, places);

    for (; *places; places++) {
        const struct signal *signal = **places, **span = spans;
        unsigned low = 0;
        for (; whole_of(*span) != whole_of(signal); span++)
            low += (*span)->bits;
        **places = flow_slice(f, packed, low + signal->low - (*span)->low, signal->bits);
    }
}
