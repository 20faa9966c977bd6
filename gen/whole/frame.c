#include "gen/whole/frame.h"

#include <string.h>

#include "gen/rtl/rtl.h"
#include "gen/rtl/verilog.h"

struct frame frame_open(struct output *output, const struct whole *whole, bool is_sender,
                        const char *contract)
{
    const struct design_options *options = &whole->channels->design->options;

    return (struct frame){
        .module = module_open(output, whole->channels, is_sender, contract),
        .whole = whole,
        .bus_bytes = options->bus_bytes,
        .id_bits = options->id_bits ? options->id_bits : 1,
        .kind_bits = bits_for(whole->tail_count),
    };
}

void tie_slots(const struct frame *frame)
{
    const struct module *m = &frame->module;

    line(m->w, "wire tok_waits = FRAMED != 0;  // a use of it, where the wires have the same bytes");
    if (has_item_loop(m->channels))
        line(m->w, "genvar tok_item;");
    for (size_t i = 0; i < m->channels->count; i++)
        emit_spans(m, m->channels->list[i]);
}

const char *own(struct frame *frame, const char *wanted)
{
    const struct module *m = &frame->module;

    for (size_t i = 0; i < frame->name_count; i++)
        if (strcmp(frame->names[i].wanted, wanted) == 0)
            return frame->names[i].name;
    frame->names = arena_grow(m->arena, frame->names, frame->name_count, sizeof *frame->names);
    frame->names[frame->name_count] =
        (struct own_name){wanted, signal_name(m, m->is_sender ? "tx" : "rx", wanted)};
    return frame->names[frame->name_count++].name;
}

void say(struct frame *frame, const char *format, ...)
{
    struct arena *arena = frame->module.arena;
    struct arena_stream filled;
    FILE *out = arena_stream_open(&filled);
    va_list args;

    va_start(args, format);
    const char *text = arena_vprintf(arena, format, args);
    va_end(args);
    while (*text) {
        const int length = *text == '@' ? (int)strspn(text + 1, "abcdefghijklmnopqrstuvwxyz_") : 0;
        if (length == 0)
            fputc(*text, out);
        else
            fputs(own(frame, arena_printf(arena, "%.*s", length, text + 1)), out);
        text += length + 1;
    }
    line(frame->module.w, "%s", arena_stream_close(arena, &filled));
}

const struct signal *own_input(struct frame *frame, struct flow *f, const char *name, unsigned bits)
{
    say(frame, "wire [%u:0] @%s;", bits - 1, name);
    return flow_input(f, own(frame, name), bits);
}

void own_output(struct frame *frame, struct flow *f, const char *name, const struct signal *signal,
                unsigned stage, unsigned bits)
{
    say(frame, "wire [%u:0] @%s = %s;", bits - 1, name, flow_sized_text(f, signal, stage, bits));
}

void begin_repacked(struct frame *frame)
{
    if (!frame->module.design->options.partial_beats)
        return;
    say(frame, "/* verilator lint_off VARHIDDEN */  // ports may have the names in this block");
    say(frame, "generate if (1) begin : @repacked");
    emit_repack(frame->module.w, frame->module.design);
}

void end_repacked(struct frame *frame)
{
    if (!frame->module.design->options.partial_beats)
        return;
    say(frame, "end endgenerate");
    say(frame, "/* verilator lint_on VARHIDDEN */");
}

void connect_outer_bus(struct frame *frame, const char *more)
{
    const struct module *m = &frame->module;
    const struct design_options *options = &m->design->options;
    const char *port = m->is_sender ? "m_axis" : "s_axis";
    const char *no_id = m->is_sender ? ".m_axis_tid(m_axis_tid), " : ".s_axis_tid(1'b0), ";

    indent(m->w);
    connect_bus(m->w, m->design, port, !m->is_sender && options->partial_beats ? "full" : port);
    say(frame, "%s%s", options->id_bits ? "" : no_id, more);
    outdent(m->w);
}

/* See hgum_whole_tally. */
enum rule {
    IS_RUN,
    HAS_COUNT,
    HAS_ROOM,
    BY_COUNT,
    BY_ROOM,
    FILLS,
    STOPS,
    RULE_COUNT
};

static bool has_rule(const struct module *m, const struct tail *tail, enum rule rule)
{
    const struct layout *layout = tail->shape->layout;
    const bool is_counted = layout->counting != COUNT_TO_END;
    /* A sender adds no bytes that an Open would skip. */
    const bool is_open = tail->in_open && !m->is_sender;
    const bool rules[] = {
        [IS_RUN] = tail->is_run,
        [HAS_COUNT] = !tail->is_run && (is_counted || layout->bounded),
        [HAS_ROOM] = tail->in_length || (tail->is_run && (is_counted || layout->bounded)),
        [BY_COUNT] = !tail->is_run && is_counted,
        [BY_ROOM] = is_counted ? tail->is_run : tail->in_length,
        [FILLS] = tail->in_length && !(is_counted && (tail->is_run || is_open)),
        [STOPS] = !tail->is_run && is_counted && !tail->in_length && !is_open && !m->design->options.padding,
    };
    return rules[rule];
}

void emit_tail_rules(struct frame *frame)
{
    static const char *const names[] = {"IS_RUN",  "HAS_COUNT", "HAS_ROOM", "BY_COUNT",
                                        "BY_ROOM", "FILLS",     "STOPS"};
    const struct module *m = &frame->module;
    const size_t count = frame->whole->tail_count;

    line(m->w, "    .KINDS(%zu),", count + 1);
    for (enum rule rule = 0; rule < (m->is_sender ? STOPS : RULE_COUNT); rule++) {
        char *bits = arena_alloc(m->arena, count + 1, 1);
        for (size_t i = 0; i < count; i++)
            bits[count - 1 - i] = has_rule(m, frame->whole->tails[i], rule) ? '1' : '0';
        line(m->w, "    .%s(%zu'b%s0),", names[rule], count + 1, bits);
    }
}

bool is_at_once(const struct whole *whole)
{
    return is_one_field_run(whole->channels->design->schema->layout);
}

const char *slot_wire(const struct frame *frame, const struct slot *slot)
{
    return slot->is_number ? slot_port(slot) : frame->module.spans[slot->channel->index][slot->place];
}
