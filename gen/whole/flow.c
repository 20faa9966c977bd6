#include "gen/whole/flow.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

#define CLEAR_LEVELS 3 /* what a mask's gate, and the way from there to its many registers, are worth */

/* A node of a tree in which each bit of a text's hash chooses a branch. */
struct operation {
    const char *text;
    const struct signal *result;
    struct operation *below[2];
};

static uint64_t all_ones(unsigned bits)
{
    return bits >= 64 ? UINT64_MAX : (1ULL << bits) - 1;
}

static struct signal *new_signal(struct flow *f, struct signal signal)
{
    struct signal *made = arena_alloc(f->m->arena, 1, sizeof *made);
    *made = signal;
    return made;
}

bool is_constant(const struct signal *signal)
{
    return !signal->name && !signal->whole;
}

const struct signal *whole_of(const struct signal *signal)
{
    return signal->whole ? signal->whole : signal;
}

bool is_same_signal(const struct signal *a, const struct signal *b)
{
    return a == b || (a && b && whole_of(a) == whole_of(b) && a->low == b->low && a->bits == b->bits);
}

const struct signal *flow_input(struct flow *f, const char *name, unsigned bits)
{
    return new_signal(f, (struct signal){.name = name, .bits = bits, .most = all_ones(bits)});
}

const struct signal *flow_constant(struct flow *f, unsigned bits, uint64_t value)
{
    return new_signal(f, (struct signal){.bits = bits, .most = value});
}

const struct signal *flow_slice(struct flow *f, const struct signal *signal, unsigned low, unsigned bits)
{
    if (low == 0 && bits == signal->bits)
        return signal;
    if (is_constant(signal))
        return flow_constant(f, bits, low >= 64 ? 0 : signal->most >> low & all_ones(bits));
    return new_signal(f, (struct signal){.bits = bits,
                                         .most = all_ones(bits),
                                         .stage = signal->stage,
                                         .level = signal->level,
                                         .whole = whole_of(signal),
                                         .low = signal->low + low});
}

const struct signal *flow_at_most(struct flow *f, const struct signal *signal, uint64_t most)
{
    if (is_constant(signal) || most >= signal->most)
        return signal;

    struct signal *bounded = new_signal(f, *signal);
    bounded->name = NULL;
    bounded->whole = whole_of(signal);
    bounded->bits = bits_for(most);
    bounded->most = most;
    return bounded;
}

/* Unrolled elements ask for one name many times. */
static const char *fresh_name(struct flow *f, const char *stem, const char *name)
{
    if (!scope_is_free(f->m->scope, arena_printf(f->m->arena, "%s_%s", stem, name)))
        name = arena_printf(f->m->arena, "%s_%zu", name, f->operation_count);
    return signal_name(f->m, stem, name);
}

static const char *load_of(struct flow *f, unsigned stage)
{
    struct arena *arena = f->m->arena;

    if (!f->moves) {
        f->moves = signal_name(f->m, f->name, "moves");
        line(f->m->w, "wire %s;", f->moves);
    }
    for (; f->stages < stage; f->stages++) {
        f->loads = arena_grow(arena, f->loads, f->stages, sizeof *f->loads);
        f->gaps = arena_grow(arena, f->gaps, f->stages, sizeof *f->gaps);
        f->loads[f->stages] = signal_name(f->m, f->name, arena_printf(arena, "load%zu", f->stages + 1));
        f->gaps[f->stages] = signal_name(f->m, f->name, arena_printf(arena, "gap%zu", f->stages + 1));
        line(f->m->w, "wire %s, %s;", f->loads[f->stages], f->gaps[f->stages]);
    }
    return f->loads[stage - 1];
}

static const char *name_in(struct flow *f, const struct signal *named, unsigned stage)
{
    struct signal *signal = (struct signal *)named;

    if (stage == signal->stage)
        return signal->name;
    while (signal->stage + signal->carried_count < stage) {
        const unsigned next = signal->stage + (unsigned)signal->carried_count + 1;
        const char *from = name_in(f, signal, next - 1), *load = load_of(f, next);
        const char *name = fresh_name(f, signal->name, arena_printf(f->m->arena, "q%u", next));

        line(f->m->w, "reg [%u:0] %s;  always @(posedge aclk) if (%s) %s <= %s;", signal->bits - 1, name,
             load, name, from);
        signal->carried = arena_grow(f->m->arena, signal->carried, signal->carried_count, sizeof(char *));
        signal->carried[signal->carried_count++] = name;
    }
    return signal->carried[stage - signal->stage - 1];
}

const char *flow_text(struct flow *f, const struct signal *signal, unsigned stage)
{
    const struct signal *whole = whole_of(signal);

    if (is_constant(signal))
        return arena_printf(f->m->arena, "%u'd%" PRIu64, signal->bits, signal->most);
    if (whole->bits == signal->bits)
        return name_in(f, whole, stage);
    return arena_printf(f->m->arena, "%s[%u:%u]", name_in(f, whole, stage), signal->low + signal->bits - 1,
                        signal->low);
}

const char *flow_sized_text(struct flow *f, const struct signal *signal, unsigned stage, unsigned bits)
{
    if (bits <= signal->bits || is_constant(signal))
        return flow_text(f, flow_slice(f, signal, 0, bits), stage);
    return resized(f->m->arena, flow_text(f, signal, stage), signal->bits, bits);
}

unsigned flow_level(const struct signal *const *signals, unsigned stage)
{
    unsigned level = 0;

    for (; *signals; signals++)
        if ((*signals)->stage == stage && (*signals)->level > level)
            level = (*signals)->level;
    return level;
}

unsigned flow_stage(const struct flow *f, const struct signal *const *signals, unsigned cost)
{
    unsigned stage = 0;

    for (size_t i = 0; signals[i]; i++)
        stage = signals[i]->stage > stage ? signals[i]->stage : stage;

    const unsigned level = flow_level(signals, stage);
    return stage + (!f->is_flat && cost != 0 && level != 0 && level + cost > STAGE_LEVELS);
}

static const char *filled_in(struct flow *f, const char *text, const struct signal *const *inputs,
                             unsigned stage)
{
    struct arena_stream filled;
    FILE *out = arena_stream_open(&filled);

    for (char *after = NULL; *text; text = after) {
        const size_t plain = strcspn(text, "$");
        fwrite(text, 1, plain, out);
        if (!text[plain])
            break;

        const struct signal *input = inputs[strtoul(text + plain + 1, &after, 10)];
        const unsigned bits = *after == ':' ? (unsigned)strtoul(after + 1, &after, 10) : input->bits;
        fputs(flow_sized_text(f, input, stage, bits), out);
    }
    return arena_stream_close(f->m->arena, &filled);
}

/* Its result is NULL until the caller gives it one. */
static struct operation *operation_of(struct flow *f, const char *text, unsigned bits)
{
    struct operation **link = &f->operations;
    uint32_t hash = HASH_START;

    hash_word(&hash, text);
    for (; *link; link = &(*link)->below[hash & 1], hash >>= 1)
        if ((*link)->result->bits == bits && strcmp((*link)->text, text) == 0)
            return *link;
    *link = arena_alloc(f->m->arena, 1, sizeof **link);
    (*link)->text = text;
    return *link;
}

static const struct signal *add_result(struct flow *f, const char *name, unsigned bits, unsigned stage,
                                       unsigned level)
{
    const struct signal result = {fresh_name(f, f->topic, name), bits, all_ones(bits), .stage = stage,
                                  .level = level};

    f->operation_count++;
    return new_signal(f, result);
}

const struct signal *flow_result(struct flow *f, const char *name, unsigned bits, unsigned stage)
{
    const struct signal *result = add_result(f, name, bits, stage, STAGE_LEVELS);

    line(f->m->w, "wire [%u:0] %s;", bits - 1, result->name);
    return result;
}

const struct signal *flow_op(struct flow *f, const char *name, unsigned bits, unsigned cost, const char *text,
                             const struct signal *const *inputs)
{
    const unsigned stage = flow_stage(f, inputs, cost);
    struct operation *operation = operation_of(f, filled_in(f, text, inputs, stage), bits);

    if (!operation->result) {
        operation->result = add_result(f, name, bits, stage, flow_level(inputs, stage) + cost);
        line(f->m->w, "wire [%u:0] %s = %s;", bits - 1, operation->result->name, operation->text);
    }
    return operation->result;
}

const struct signal *flow_masked(struct flow *f, const struct signal *bytes, uint64_t size,
                                 const struct signal *count)
{
    if (is_constant(count) && count->most != 0)
        return bytes;

    const unsigned lanes = (unsigned)(bytes->bits / 8 / size);
    const struct signal *idle = flow_op(f, "idle", lanes, count->bits > 2 ? 2 : 1,
                                        arena_printf(f->m->arena, "{%u{1'b1}} << $0", lanes), SIGNALS(count));
    const unsigned decoded =
        flow_stage(f, SIGNALS(idle), f->is_hurried && count->level == 0 ? 0 : CLEAR_LEVELS);
    const unsigned stage = decoded > bytes->stage ? decoded : bytes->stage;
    const char *items = flow_text(f, bytes, stage), *clears = flow_text(f, idle, stage),
               *load = load_of(f, stage + 1);
    struct operation *operation =
        operation_of(f, arena_printf(f->m->arena, "%s without %s", items, clears), bytes->bits);
    if (operation->result)
        return operation->result;

    const struct signal *result = operation->result = add_result(f, "masked", bytes->bits, stage + 1, 0);
    line(f->m->w, "wire [%u:0] %s;", bytes->bits - 1, result->name);
    line(f->m->w, "hgum_whole_mask #(.ITEMS(%u), .ITEM_BITS(%" PRIu64 ")) %s (", lanes, 8 * size,
         signal_name(f->m, result->name, "by"));
    line(f->m->w, "    .clk(aclk), .moves(%s), .gap(%s), .load(%s),", f->moves, f->gaps[stage], load);
    line(f->m->w, "    .items(%s), .clears(%s), .masked(%s));", items, clears, result->name);
    return result;
}

const struct signal *flow_registered(struct flow *f, const struct signal *signal)
{
    if (signal->level == 0 || f->is_flat)
        return signal;

    struct signal *late = new_signal(f, *signal);
    late->name = NULL;
    late->whole = whole_of(signal);
    late->stage++;
    late->level = 0;
    return late;
}

void flow_close(struct flow *f, unsigned stage, const char *in_valid, const char *in_ready,
                const char *out_valid, const char *out_ready)
{
    struct writer *w = f->m->w;
    const bool stalls = out_ready != NULL;

    out_ready = stalls ? out_ready : "1'b1";
    for (size_t unread = stage; unread < f->stages; unread++)
        line(w, "assign {%s, %s} = {2{1'b%d}};", f->loads[unread], f->gaps[unread], !stalls);
    if (stage != 0)
        load_of(f, stage);
    if (f->moves)
        line(w, "assign %s = %s;", f->moves, out_ready);
    if (stage == 0) {
        line(w, "assign %s = %s;", out_valid, in_valid);
        line(w, "assign %s = %s;", in_ready, out_ready);
        return;
    }
    line(w, "hgum_whole_stages #(.STAGES(%u), .STALLS(1'b%d)) %s (", stage, stalls,
         signal_name(f->m, f->name, "stages"));
    line(w, "    .clk(aclk), .rst_n(aresetn), .load(%s),", side_by_side(f->m->arena, f->loads, stage));
    line(w, "    .gap(%s),", side_by_side(f->m->arena, f->gaps, stage));
    line(w, "    .in_valid(%s), .in_ready(%s), .out_valid(%s), .out_ready(%s));", in_valid, in_ready,
         out_valid, out_ready);
}
