#include "gen/whole/place.h"

#include <inttypes.h>

#define SHIFT_BITS 2 /* of one step of a shifter, which is two LUTs deep */

struct place place_at(const struct signal *signal)
{
    return is_constant(signal) ? (struct place){NULL, signal->most} : (struct place){signal, 0};
}

uint64_t place_most(struct place place)
{
    return place.fixed + (place.moving ? place.moving->most : 0);
}

static unsigned adder_levels(unsigned bits)
{
    return bits <= 2 ? 1 : bits <= 12 ? 2 : 3;
}

static unsigned low_zeros(uint64_t number)
{
    return number == 0 ? 64 : (unsigned)__builtin_ctzll(number);
}

static unsigned fewer(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

static unsigned zeros_of(struct place place)
{
    return fewer(place.moving ? place.moving->zeros : 64, low_zeros(place.fixed));
}

/* An operation whose result is a number. */
static const struct signal *number(struct flow *f, const char *name, uint64_t most, unsigned zeros,
                                   unsigned cost, const char *text, const struct signal *const *inputs)
{
    const struct signal *result = flow_at_most(f, flow_op(f, name, bits_for(most), cost, text, inputs), most);

    ((struct signal *)result)->zeros = fewer(zeros, result->bits - 1);
    return result;
}

static const char *binary(struct flow *f, const char *operation, unsigned bits)
{
    return arena_printf(f->m->arena, "$0:%u %s $1:%u", bits, operation, bits);
}

static const struct signal *constant(struct flow *f, uint64_t value)
{
    return flow_constant(f, bits_for(value), value);
}

const struct signal *place_value(struct flow *f, struct place place)
{
    const unsigned bits = bits_for(place_most(place));

    if (!place.moving || place.fixed == 0)
        return place.moving ? place.moving : constant(f, place.fixed);
    return number(f, "place", place_most(place), zeros_of(place),
                  place.moving->bits <= 4 ? 1 : adder_levels(bits), binary(f, "+", bits),
                  SIGNALS(place.moving, constant(f, place.fixed)));
}

struct place place_sum(struct flow *f, struct place a, struct place b)
{
    if (!a.moving || !b.moving)
        return (struct place){a.moving ? a.moving : b.moving, a.fixed + b.fixed};

    const uint64_t most = a.moving->most + b.moving->most;
    return (struct place){number(f, "sum", most, fewer(a.moving->zeros, b.moving->zeros),
                                 adder_levels(bits_for(most)), binary(f, "+", bits_for(most)),
                                 SIGNALS(a.moving, b.moving)),
                          a.fixed + b.fixed};
}

struct place place_times(struct flow *f, const struct signal *count, uint64_t size)
{
    const uint64_t most = count->most * size;
    const unsigned adders = (unsigned)__builtin_popcountll(size) - 1;

    if (is_constant(count) || most == 0)
        return (struct place){NULL, most};
    if (size == 1)
        return place_at(count);

    /* As shifts, so that no tool spends a multiplier on it. */
    const char *text = "";
    for (uint64_t left = size; left != 0; left &= left - 1)
        text = arena_printf(f->m->arena, "%s%s($0:%u << %u)", text, *text ? " + " : "", bits_for(most),
                            low_zeros(left));
    return place_at(number(f, "bytes", most, low_zeros(size),
                           adders == 0   ? 0
                           : adders == 1 ? 3
                                         : STAGE_LEVELS,
                           text, SIGNALS(count)));
}

/* Takes from both what they are known to share. */
static void cancel(struct place *a, struct place *b)
{
    const uint64_t shared = a->fixed < b->fixed ? a->fixed : b->fixed;

    a->fixed -= shared;
    b->fixed -= shared;
    if (is_same_signal(a->moving, b->moving))
        a->moving = b->moving = NULL;
}

struct place place_between(struct flow *f, struct place from, struct place to)
{
    cancel(&from, &to);
    if (!from.moving && from.fixed == 0)
        return to;
    if (place_most(to) <= from.fixed)
        return (struct place){0};

    const uint64_t most = place_most(to) - from.fixed;
    return place_at(number(f, "distance", most, 0, adder_levels(bits_for(most)),
                           binary(f, "-", bits_for(most)),
                           SIGNALS(place_value(f, to), place_value(f, from))));
}

struct place place_padding(struct flow *f, struct place origin, struct place at, unsigned align)
{
    cancel(&origin, &at);
    if (!origin.moving && !at.moving)
        return (struct place){NULL, layout_padding(at.fixed, align)};
    if (align & (align - 1)) {
        const struct signal *distance = place_value(f, place_between(f, origin, at));
        const unsigned bits = distance->bits + bits_for(align);
        const char *text = arena_printf(f->m->arena, "($1 - $0:%u %% $1) %% $1", bits);
        const struct signal *padding =
            flow_op(f, "padding", bits, STAGE_LEVELS, text, SIGNALS(distance, flow_constant(f, bits, align)));
        return place_at(flow_at_most(f, padding, align - 1));
    }
    if (zeros_of((struct place){origin.moving, 0}) >= low_zeros(align) &&
        zeros_of((struct place){at.moving, 0}) >= low_zeros(align))
        return (struct place){NULL, (origin.fixed - at.fixed) & (align - 1)};
    origin.fixed %= align;
    at.fixed %= align;
    return place_at(number(f, "padding", align - 1, 0, 2, binary(f, "-", low_zeros(align)),
                           SIGNALS(place_value(f, origin), place_value(f, at))));
}

static bool comes_later(const struct signal *a, const struct signal *b)
{
    return a->stage != b->stage ? a->stage > b->stage : a->level > b->level;
}

/* Leaves a place no more bits than the other side's most has. Returns whether those that it takes off hold
 * any. */
static const struct signal *narrow(struct flow *f, struct place *place, struct place other)
{
    const unsigned bits = bits_for(place_most(other));
    const struct signal *wide = place->moving;

    if (!wide || wide->bits <= bits + 1)
        return flow_constant(f, 1, 0);
    place->moving = flow_slice(f, wide, 0, bits);
    return flow_above(f, flow_slice(f, wide, bits, wide->bits - bits), 0);
}

/* Whether `a` is above `b`, or else whether they differ. */
static const struct signal *compared(struct flow *f, struct place a, struct place b, bool is_above)
{
    const struct signal *a_is_high = narrow(f, &a, b), *b_is_high = narrow(f, &b, a);
    const unsigned bits = bits_for(place_most(a) > place_most(b) ? place_most(a) : place_most(b));

    if (a.moving && b.moving && a.fixed != 0 && comes_later(a.moving, b.moving)) {
        /* The known part moves to the side that has time for it, which may then be negative. */
        const struct signal *rest = flow_op(f, "rest", bits + 1, adder_levels(bits), binary(f, "-", bits + 1),
                                            SIGNALS(b.moving, constant(f, a.fixed)));
        a_is_high = flow_any(f, "high", SIGNALS(a_is_high, flow_slice(f, rest, bits, 1)));
        a.fixed = 0;
        b.moving = flow_slice(f, rest, 0, bits);
    }

    /* A borrow is one carry chain, where synthesis makes a > also test for equality. */
    const char *text = is_above
                           ? arena_printf(f->m->arena, "|(($1:%u - $0:%u) >> %u)", bits + 1, bits + 1, bits)
                           : binary(f, "!=", bits);
    if (!is_constant(a_is_high))
        text = arena_printf(f->m->arena, "$2 || (%s)", text);
    if (!is_constant(b_is_high))
        text = arena_printf(f->m->arena, is_above ? "!$3 && (%s)" : "$3 || (%s)", text);
    return flow_op(f, is_above ? "passes" : "differs", 1, adder_levels(bits), text,
                   SIGNALS(place_value(f, a), place_value(f, b), a_is_high, b_is_high));
}

const struct signal *place_above(struct flow *f, struct place a, struct place b)
{
    cancel(&a, &b);
    if (place_most(a) <= b.fixed || a.fixed > place_most(b))
        return flow_constant(f, 1, place_most(a) > b.fixed);
    if (!b.moving)
        return flow_above(f, a.moving, b.fixed);
    if (!a.moving)
        return flow_not(f, flow_above(f, b.moving, a.fixed - 1));
    return compared(f, a, b, true);
}

const struct signal *place_differs(struct flow *f, struct place a, struct place b)
{
    cancel(&a, &b);
    if (!a.moving && !b.moving)
        return flow_constant(f, 1, a.fixed != b.fixed);
    return b.fixed == 0 ? compared(f, a, b, false) : compared(f, b, a, false);
}

struct place place_chosen(struct flow *f, const struct signal *const *conditions, const struct place *places,
                          size_t count)
{
    struct place shared = places[0];

    for (size_t i = 0; i < count; i++) {
        if (is_constant(conditions[i]) && conditions[i]->most)
            return places[i];
        shared.fixed = places[i].fixed < shared.fixed ? places[i].fixed : shared.fixed;
        shared.moving = is_same_signal(places[i].moving, shared.moving) ? shared.moving : NULL;
    }

    const struct signal **inputs = arena_alloc(f->m->arena, 2 * count + 1, sizeof(struct signal *));
    size_t terms = 0, moving_terms = 0;
    uint64_t most = 0;
    unsigned zeros = 64;
    for (size_t i = 0; i < count; i++) {
        const struct place own = {shared.moving ? NULL : places[i].moving, places[i].fixed - shared.fixed};
        if (place_most(own) == 0 || is_constant(conditions[i]))
            continue;
        most = place_most(own) > most ? place_most(own) : most;
        zeros = fewer(zeros, zeros_of(own));
        moving_terms += own.moving != NULL;
        inputs[2 * terms] = conditions[i];
        inputs[2 * terms++ + 1] = place_value(f, own);
    }
    if (terms == 0)
        return shared;

    const char *text = "";
    for (size_t i = 0; i < terms; i++)
        text = arena_printf(f->m->arena, "%s%s{%u{$%zu}} & $%zu:%u", text, i == 0 ? "" : "\n        | ",
                            bits_for(most), 2 * i, 2 * i + 1, bits_for(most));
    /* A constant has about half its bits set. */
    const unsigned cost = levels_for(2 * moving_terms + (terms - moving_terms + 1) / 2);
    return place_sum(f, shared, place_at(number(f, "chosen", most, zeros, cost, text, inputs)));
}

/* The widest step comes first, so that each later one has fewer bytes to move. */
const struct signal *bytes_down(struct flow *f, const struct signal *bytes, const struct signal *by)
{
    for (unsigned steps = by ? (by->bits - by->zeros + SHIFT_BITS - 1) / SHIFT_BITS : 0; steps-- != 0;) {
        const unsigned low = by->zeros + SHIFT_BITS * steps, taken = fewer(SHIFT_BITS, by->bits - low);
        bytes =
            flow_op(f, "shifted", bytes->bits, taken, arena_printf(f->m->arena, "$0 >> {$1, %u'd0}", low + 3),
                    SIGNALS(bytes, flow_slice(f, by, low, taken)));
    }
    return bytes;
}

/* As masks, since synthesis would make slow resets of the zeros that a << brings in. */
const struct signal *bytes_up(struct flow *f, const struct signal *bytes, const struct signal *by,
                              uint64_t most)
{
    for (unsigned low = by ? by->zeros : 0; by && low < by->bits; low++) {
        const uint64_t step = 1ULL << low, grown = bytes->bits / 8 + step;
        const unsigned bits = (unsigned)(8 * (grown < most ? grown : most));
        const char *text = arena_printf(f->m->arena, "{%u{$1}} & ($0:%u << %" PRIu64 ") | {%u{!$1}} & $0:%u",
                                        bits, bits, 8 * step, bits, bits);
        bytes = flow_op(f, "shifted", bits, 1, text, SIGNALS(bytes, flow_slice(f, by, low, 1)));
    }
    return bytes;
}
