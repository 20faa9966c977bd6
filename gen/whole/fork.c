/* NAME_receiver and NAME_sender of a fork: both sides' modules, and the cores that keep messages in order. */
#include "gen/whole/fork.h"

#include <inttypes.h>

#include "gen/whole/frame.h"

static const char receiver_contract[] =
    "Gives each message's beats and then its verdict, in the packets' order. Some variants take an engine, "
    "and the others a pipeline. Tie the ready of a channel that you do not need to 1.\n" DONE_READY_PATH;

static const char sender_contract[] =
    "Takes each message's beats, and sends the packets in that order. Some variants take an engine, and the "
    "others a pipeline. A channel is ready only when the schema has it next. Hold a beat until it is taken.\n"
    "No output depends combinationally on an input, but for the ready of a channel that ends a List.";

static struct frame open_fork(struct output *output, const struct whole *whole, bool is_sender)
{
    struct frame frame =
        frame_open(output, whole, is_sender, is_sender ? sender_contract : receiver_contract);

    say(&frame, "// By side, the pipeline's lowest");
    say(&frame, "wire [1:0] @bus_valid, @bus_ready, @first_valid, @first_ready;");
    say(&frame, "wire @turn_valid, @turn_ready, @turn;");
    return frame;
}

/* The side's part of a signal that has `bits` for each. */
static const char *of_side(struct frame *frame, const char *name, enum fork_side side, uint64_t bits)
{
    return arena_printf(frame->module.arena, "%s[%" PRIu64 " +: %" PRIu64 "]", own(frame, name), side * bits,
                        bits);
}

static void connect(struct frame *frame, const char *port, const char *signal)
{
    line(frame->module.w, "    .%s(%s),", port, signal);
}

/* Starts a side's instance, with its channels. `wires` stand for the first one's ports, unless it is NULL. */
static void open_side(struct frame *frame, enum fork_side side, const char *const *wires)
{
    const struct module *m = &frame->module;
    const struct channels *channels = frame->whole->fork->sides[side];

    say(frame, "%s_%s%s #(.FRAMED(FRAMED)) @%s (", m->design->options.name,
        m->is_sender ? "sender" : "receiver", channels->module_suffix,
        side == BY_ENGINE ? "by_engine" : "by_pipeline");
    for (size_t c = 0; c < channels->count; c++) {
        const struct channel *channel = channels->list[c];
        const struct named_port *ports = channel_ports(m->arena, channel);
        if (channel->is_hidden)
            continue;
        connect(frame, channel->valid, c == 0 ? of_side(frame, "first_valid", side, 1) : channel->valid);
        connect(frame, channel->ready, c == 0 ? of_side(frame, "first_ready", side, 1) : channel->ready);
        for (size_t i = 0; ports[i].name; i++)
            if (m->is_sender || !channel->count || ports[i].name != channel->part->last)
                connect(frame, ports[i].name, wires && c == 0 ? wires[i] : ports[i].name);
    }
}

static void connect_side_bus(struct frame *frame, enum fork_side side)
{
    static const char *const signals[] = {"data", "keep", "last", "user", "id"};
    const struct module *m = &frame->module;
    const unsigned bits[] = {8 * frame->bus_bytes, frame->bus_bytes, 1, 1, m->design->options.id_bits};
    const char *bus = m->is_sender ? "m_axis" : "s_axis";

    line(m->w, "    .%s_tvalid(%s), .%s_tready(%s),", bus, of_side(frame, "bus_valid", side, 1), bus,
         of_side(frame, "bus_ready", side, 1));
    for (size_t i = 0; i < sizeof signals / sizeof *signals && bits[i] != 0; i++) {
        const char *name = arena_printf(m->arena, "bus_%s", signals[i]);
        connect(frame, arena_printf(m->arena, "%s_t%s", bus, signals[i]),
                m->is_sender ? of_side(frame, name, side, bits[i]) : own(frame, name));
    }
    line(m->w, "    .aclk(aclk), .aresetn(aresetn));");
}

/* The receivers share a bus's data, and the senders have one each. */
static void declare_bus(struct frame *frame, unsigned copies)
{
    say(frame, "wire [%u:0] @bus_data;", copies * 8 * frame->bus_bytes - 1);
    say(frame, "wire [%u:0] @bus_keep;", copies * frame->bus_bytes - 1);
    say(frame, "wire [%u:0] @bus_last, @bus_user;", copies - 1);
    say(frame, "wire [%u:0] @bus_id;", copies * frame->id_bits - 1);
}

static void connect_core_bus(struct frame *frame, const char *port)
{
    say(frame,
        "    .%s_tvalid(@bus_valid), .%s_tready(@bus_ready), .%s_tdata(@bus_data), .%s_tkeep(@bus_keep),",
        port, port, port, port);
    say(frame, "    .%s_tlast(@bus_last), .%s_tuser(@bus_user), .%s_tid(@bus_id),", port, port, port);
}

static void close_core(struct frame *frame, bool has_clock)
{
    say(frame, "    %s.turn_valid(@turn_valid), .turn_ready(@turn_ready), .turn(@turn));",
        has_clock ? ".clk(aclk), .rst_n(aresetn), " : "");
}

static uint32_t as_on_the_wire(const struct layout *choice, uint32_t selector)
{
    return choice->big_endian ? __builtin_bswap32(selector) >> 8 * (sizeof selector - choice->number_bytes)
                              : selector;
}

/* Whether the selector, or the sender's port, names a variant of the engine's. */
static const char *emit_is_walked(struct frame *frame, const char *number, uint64_t bits)
{
    const struct module *m = &frame->module;
    const struct fork *fork = frame->whole->fork;
    const struct layout *choice = fork->choice;
    const char **terms = arena_alloc(m->arena, choice->arm_count, sizeof *terms);
    bool by_default = false;

    for (size_t i = 0; !m->is_sender && i < choice->arm_count; i++)
        by_default |= choice->arms[i].is_other && fork->is_walked[i];
    for (size_t i = 0; i < choice->arm_count; i++)
        if (fork->is_walked[i] != by_default)
            terms[i] =
                arena_printf(m->arena, "(%s == %" PRIu64 "'h%" PRIx32 ")", number, bits,
                             m->is_sender ? (uint32_t)i : as_on_the_wire(choice, choice->arms[i].selector));
    return arena_printf(
        m->arena, "%s%s", by_default ? "!" : "",
        emit_any(m, "variant", by_default ? "is_parsed" : "is_walked", terms, choice->arm_count));
}

static void emit_split(struct frame *frame)
{
    const struct module *m = &frame->module;
    const struct fork *fork = frame->whole->fork;
    const unsigned bytes = fork->choice->number_bytes;

    declare_bus(frame, 1);
    say(frame, "wire [%u:0] @selector;", 8 * bytes - 1);

    const char *is_walked = emit_is_walked(frame, own(frame, "selector"), 8ULL * bytes);
    begin_repacked(frame);
    say(frame,
        "hgum_whole_split #(.BYTES(%u), .ID_BITS(%u), .SELECTOR_AT(%" PRIu64
        "), .SELECTOR_BYTES(%u)) @split (",
        frame->bus_bytes, frame->id_bits, fork->selector_at, bytes);
    connect_outer_bus(frame, arena_printf(m->arena, ".selector(@selector), .side(%s),", is_walked));
    connect_core_bus(frame, "m_axis");
    close_core(frame, true);
    end_repacked(frame);
}

/* Returns the wires of the first channel's ports. Those of the side whose turn it is not may change under a
 * beat that waits, and so are hidden. */
static const char **emit_side_receiver(struct frame *frame, enum fork_side side)
{
    const struct module *m = &frame->module;
    const struct channels *channels = frame->whole->fork->sides[side];
    const struct named_port *ports = channel_ports(m->arena, channels->list[0]);
    const char **wires = arena_alloc(m->arena, channels->list[0]->field_count, sizeof *wires);
    const char **marks = arena_alloc(m->arena, channels->part_count, sizeof *marks);

    blank(m->w);
    for (size_t i = 0; ports[i].name; i++) {
        wires[i] = signal_name(m, ports[i].name, channels->module_suffix + 1);
        line(m->w, "wire [%" PRIu64 ":0] %s;", ports[i].bits - 1, wires[i]);
        if (i >= frame->whole->fork->shared_ports)
            say(frame, "assign %s = %s@side ? %s : %" PRIu64 "'d0;", ports[i].name,
                side == BY_ENGINE ? "" : "!", wires[i], ports[i].bits);
    }
    for (size_t i = 0; i < channels->part_count; i++) {
        const char *last = channels->parts[i]->last;
        if (!last)
            continue;
        marks[i] = signal_name(m, last, channels->module_suffix + 1);
        line(m->w, "wire %s;", marks[i]);
        line(m->w, "assign %s = %s && !%s;", last, marks[i], of_side(frame, "waits", side, 1));
    }
    open_side(frame, side, wires);
    for (size_t i = 0; i < channels->part_count; i++)
        if (marks[i])
            connect(frame, channels->parts[i]->last, marks[i]);
    connect(frame, "done_valid", of_side(frame, "done_valid", side, 1));
    connect(frame, "done_ready", of_side(frame, "done_ready", side, 1));
    connect(frame, "done_error", of_side(frame, "done_error", side, HGUM_ERROR_BITS));
    if (m->design->options.id_bits != 0) {
        connect(frame, "done_tid", of_side(frame, "done_tid", side, frame->id_bits));
        connect(frame, "tid", of_side(frame, "tid", side, frame->id_bits));
    }
    connect_side_bus(frame, side);
    return wires;
}

void emit_fork_receiver(struct output *output, const struct whole *whole)
{
    struct frame opened = open_fork(output, whole, false), *frame = &opened;
    const struct module *m = &frame->module;
    const struct channel *first = whole->channels->list[0];
    const bool has_id = m->design->options.id_bits != 0;

    say(frame, "wire [1:0] @done_valid, @done_ready, @waits;");
    say(frame, "wire [%d:0] @done_error;", 2 * HGUM_ERROR_BITS - 1);
    say(frame, has_id ? "wire [%u:0] @done_tid, @tid;" : "wire [%u:0] @done_tid = 2'd0;",
        2 * frame->id_bits - 1);
    say(frame, "wire @side%s;", has_id ? "" : ", done_tid");
    emit_split(frame);

    const char **parsed = emit_side_receiver(frame, BY_PIPELINE);
    const char **walked = emit_side_receiver(frame, BY_ENGINE);
    blank(m->w);
    for (size_t i = 0; i < whole->fork->shared_ports; i++)
        say(frame, "assign %s = @side ? %s : %s;", first->fields[i].name, walked[i], parsed[i]);
    if (has_id)
        say(frame, "assign tid = @side ? %s : %s;", of_side(frame, "tid", BY_ENGINE, frame->id_bits),
            of_side(frame, "tid", BY_PIPELINE, frame->id_bits));
    say(frame, "hgum_whole_turns #(.ID_BITS(%u)) @turns (", frame->id_bits);
    say(frame, "    .side_first_valid(@first_valid), .side_first_ready(@first_ready), .side_waits(@waits),");
    say(frame,
        "    .side_done_valid(@done_valid), .side_done_ready(@done_ready), .side_done_error(@done_error),");
    say(frame, "    .side_done_tid(@done_tid), .first_valid(%s), .first_ready(%s), .side(@side),",
        first->valid, first->ready);
    say(frame, "    .done_valid(done_valid), .done_ready(done_ready), .done_error(done_error), "
               ".done_tid(done_tid),");
    close_core(frame, true);
    module_close(m);
}

static void emit_side_sender(struct frame *frame, enum fork_side side)
{
    blank(frame->module.w);
    open_side(frame, side, NULL);
    connect(frame, "abort_valid", of_side(frame, "abort_valid", side, 1));
    connect(frame, "abort_ready", of_side(frame, "abort_ready", side, 1));
    connect(frame, "idle", of_side(frame, "idle", side, 1));
    connect(frame, "error", of_side(frame, "error", side, HGUM_ERROR_BITS));
    connect(frame, "flush", "flush");
    if (frame->module.design->options.id_bits != 0)
        connect(frame, "tid", "tid");
    connect_side_bus(frame, side);
}

void emit_fork_sender(struct output *output, const struct whole *whole)
{
    struct frame opened = open_fork(output, whole, true), *frame = &opened;
    const struct module *m = &frame->module;
    const struct channel *first = whole->channels->list[0];
    const struct field *variant = &first->fields[whole->fork->shared_ports - 1];
    const bool has_id = m->design->options.id_bits != 0;

    say(frame, "wire [1:0] @abort_valid, @abort_ready, @idle;");
    say(frame, "wire [%d:0] @error;", 2 * HGUM_ERROR_BITS - 1);
    declare_bus(frame, FORK_SIDES);
    if (!has_id) {
        say(frame, "wire m_axis_tid;");
        say(frame, "assign @bus_id = 2'd0;");
    }

    const char *is_walked = emit_is_walked(frame, variant->name, variant->bits);
    say(frame, "hgum_whole_deal @deal (");
    say(frame, "    .first_valid(%s), .first_ready(%s), .side(%s),", first->valid, first->ready, is_walked);
    say(frame, "    .abort_valid(abort_valid), .abort_ready(abort_ready), .idle(idle),");
    say(frame, "    .side_first_valid(@first_valid), .side_first_ready(@first_ready), .side_idle(@idle),");
    say(frame, "    .side_abort_valid(@abort_valid), .side_abort_ready(@abort_ready),");
    close_core(frame, false);
    emit_side_sender(frame, BY_PIPELINE);
    emit_side_sender(frame, BY_ENGINE);
    blank(m->w);
    say(frame, "hgum_whole_merge #(.BYTES(%u), .ID_BITS(%u)) @merge (", frame->bus_bytes, frame->id_bits);
    connect_core_bus(frame, "s_axis");
    connect_outer_bus(frame, ".side_error(@error), .error(error),");
    close_core(frame, true);
    module_close(m);
}
