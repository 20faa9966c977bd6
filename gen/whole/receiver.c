/* NAME_receiver with no engine: the cores gather a head, logic parses it, and each beat goes to the ports. */
#include "gen/whole/receiver.h"

#include "gen/whole/parse.h"

static const char contract[] =
    "Gives each message as one beat, then any elements that are not small, then its verdict on the done "
    "channel. Tie the ready of a channel that you do not need to 1.\n" DONE_READY_PATH;

static bool has_tail_to_packet_end(const struct whole *whole)
{
    for (size_t i = 0; i < whole->tail_count; i++)
        if (whole->tails[i]->shape->layout->counting == COUNT_TO_END && !whole->tails[i]->in_length)
            return true;
    return false;
}

static void emit_input(struct receiver *r)
{
    struct frame *frame = &r->frame;

    blank(frame->module.w);
    say(frame, "wire @word_valid, @word_ready, @word_last, @gather_ready, @has_room;");
    say(frame, "wire [%u:0] @word_data;", 8 * frame->bus_bytes - 1);
    say(frame, "wire [%u:0] @word_count;", bits_for(frame->bus_bytes) - 1);
    say(frame, "wire [1:0] @word_marks;");
    say(frame, "wire [%u:0] @word_id;", frame->id_bits - 1);
    say(frame, "assign @word_ready = @gather_ready && @has_room;");
    begin_repacked(frame);
    say(frame, "hgum_whole_input #(.BYTES(%u), .ID_BITS(%u), .SKID(1'b%d), .TRIM(1'b%d)) @input (",
        frame->bus_bytes, frame->id_bits, r->whole->tail_count == 0, has_tail_to_packet_end(r->whole));
    connect_outer_bus(frame, ".clk(aclk), .rst_n(aresetn), .valid(@word_valid), .ready(@word_ready),");
    say(frame, "    .data(@word_data), .count(@word_count), .last(@word_last), .marks(@word_marks), "
               ".id(@word_id));");
    end_repacked(frame);
}

static void emit_gather(struct receiver *r)
{
    struct frame *frame = &r->frame;

    say(frame, "wire @head_valid, @head_ready;");
    say(frame, "hgum_whole_gather #(");
    say(frame, "    .BYTES(%u), .HEAD_BYTES(%u), .SIZE_BITS(%u), .ID_BITS(%u), .EARLY(1'b%d)",
        frame->bus_bytes, r->head_bytes, r->total_bits, frame->id_bits, r->whole->tail_count != 0);
    say(frame, ") @gather (");
    say(frame, "    .clk(aclk), .rst_n(aresetn), .word_valid(@word_valid && @has_room), "
               ".word_ready(@gather_ready),");
    say(frame, "    .word_data(@word_data), .word_count(@word_count), .word_last(@word_last),");
    say(frame, "    .word_marks(@word_marks), .word_id(@word_id), .valid(@head_valid), .ready(@head_ready),");
    say(frame, "    .head(@head), .size(@head_size), .marks(@head_marks), .id(@head_id));");
    blank(frame->module.w);
}

static struct cursor parse_head(struct receiver *r, struct flow *f, struct beat *beat)
{
    const struct whole *whole = r->whole;
    const struct signal *size = own_input(&r->frame, f, "head_size", r->total_bits);
    struct parser p = parser_new(f, whole, own_input(&r->frame, f, "head", 8 * r->head_bytes), size);

    beat->marks = own_input(&r->frame, f, "head_marks", 2);
    beat->id = own_input(&r->frame, f, "head_id", r->frame.id_bits);
    emit_gather(r);
    p.is_early = whole->tail_count != 0;
    /* An early head's words are all full, but for a packet's last. */
    if (p.is_early)
        p.size = flow_at_most(f, size, r->head_bytes + r->frame.bus_bytes - 1);

    struct cursor c = parse_beat(&p, whole->head, flow_constant(f, 1, 1));
    const struct place end = c.known[p.is_early ? AT : END], there = place_at(p.size);
    if (r->frame.module.design->options.padding)
        c.known[OPEN] = (struct place){NULL, 1};
    walk_fault(&p.walk, &c, place_above(f, end, there), HGUM_E_TRUNCATED);
    if (end.fixed == 0)
        walk_fault(&p.walk, &c, flow_is(f, p.size, 0), HGUM_E_TRUNCATED);
    if (!p.is_early)
        walk_fault(&p.walk, &c,
                   flow_and(f, flow_not(f, place_value(f, c.known[OPEN])), place_differs(f, end, there)),
                   HGUM_E_TRAILING);
    else
        walk_fault(&p.walk, &c, flow_above(f, beat->marks, 0), HGUM_E_BAD_PACKET);
    parse_values(&p, whole, beat->values);
    beat->empty = p.empty;
    beat->fault = parse_faults(&p, (struct faults){0}, !p.is_early, &beat->flaw);
    return c;
}

static unsigned last_stage(struct receiver *r, struct flow *f, const struct beat *beat,
                           const struct signal *bad)
{
    unsigned stage = flow_stage(f, SIGNALS(bad, beat->fault.code, beat->flaw.code), 0);

    /* A kernel gets its fields from registers. */
    f->is_flat = is_at_once(r->whole);
    for (size_t i = 0; i < r->whole->slot_count + r->whole->tail_count; i++) {
        const struct signal *port =
            i < r->whole->slot_count ? beat->values[i] : beat->counts[i - r->whole->slot_count + 1];
        const unsigned ready = flow_registered(f, port)->stage;
        stage = ready > stage ? ready : stage;
    }
    return stage;
}

/* Returns whether the kernel takes the beat on offer. */
static const char *emit_channels(struct receiver *r, struct flow *f, const struct beat *beat, unsigned stage)
{
    struct frame *frame = &r->frame;
    const struct channel *head = r->whole->channels->list[0];
    const char *is_head = flow_text(f, beat->is_head, stage);
    const char *ready = arena_printf(r->arena, "(%s && %s)", is_head, head->ready);

    for (size_t i = 0; i < r->whole->slot_count; i++)
        say(frame, "assign %s = %s;", slot_wire(frame, r->whole->slots[i]),
            flow_text(f, beat->values[i], stage));
    say(frame, "wire @beat_valid, @first_valid;");
    say(frame, "assign %s = @first_valid && %s;", head->valid, is_head);
    for (size_t kind = 1; kind <= r->whole->tail_count; kind++) {
        const struct channel *channel = r->whole->tails[kind - 1]->channel;
        const char *is_due = arena_printf(r->arena, "!%s && %s == %u'd%zu", is_head,
                                          flow_text(f, beat->kind, stage), frame->kind_bits, kind);
        const char *empty = flow_text(f, beat->empty[kind], stage);
        say(frame, "assign %s = @beat_valid && %s;", channel->valid, is_due);
        say(frame, "assign %s = %s;", channel->count,
            flow_sized_text(f, beat->counts[kind], stage, bits_for(channel->lanes)));
        say(frame, "assign %s = (%s && %s) || (%s && %s);", channel->part->last, head->valid, empty,
            channel->valid, flow_text(f, beat->is_last, stage));
        ready = arena_printf(r->arena, "%s\n        || (%s && %s)", ready, is_due, channel->ready);
    }
    return ready;
}

static void emit_output(struct receiver *r, struct flow *f, const struct beat *beat, const char *valid,
                        const char *ready)
{
    struct frame *frame = &r->frame;
    const bool has_id = frame->module.design->options.id_bits != 0;
    const struct signal *bad =
        flow_any(f, "bad", SIGNALS(beat->fault.holds, beat->flaw.holds, flow_above(f, beat->marks, 0)));
    const unsigned stage = last_stage(r, f, beat, bad);

    blank(frame->module.w);
    say(frame, "wire @beat_ready = %s;", emit_channels(r, f, beat, stage));
    own_output(&r->frame, f, "last_ends", beat->ends, stage, 1);
    own_output(&r->frame, f, "last_marks", beat->marks, stage, 2);
    own_output(&r->frame, f, "last_fault", beat->fault.code, stage, HGUM_ERROR_BITS);
    own_output(&r->frame, f, "last_flaw", beat->flaw.code, stage, HGUM_ERROR_BITS);
    own_output(&r->frame, f, "last_bad", bad, stage, 1);
    own_output(&r->frame, f, "last_id", beat->id, stage, frame->id_bits);
    say(frame, has_id ? "assign tid = @last_id;" : "wire done_tid;");
    say(frame, r->whole->tail_count ? "wire @last_valid;" : "wire @last_valid, @last_ready;");
    flow_close(f, stage, own(frame, valid), own(frame, ready), own(frame, "last_valid"),
               own(frame, "last_ready"));
    if (r->whole->tail_count != 0)
        say(frame, "assign @item_gap = %s;", stage == 0 ? "1'b0" : f->gaps[0]);
    say(frame, "hgum_whole_verdict #(.ID_BITS(%u)) @verdict (", frame->id_bits);
    say(frame,
        "    .clk(aclk), .rst_n(aresetn), .valid(@last_valid), .ready(@last_ready), .ends(@last_ends),");
    say(frame,
        "    .marks(@last_marks), .fault(@last_fault), .flaw(@last_flaw), .bad(@last_bad), .id(@last_id),");
    say(frame, "    .beat_valid(@beat_valid), .first_valid(@first_valid), .beat_ready(@beat_ready),");
    say(frame, "    .done_valid(done_valid), .done_ready(done_ready), .done_error(done_error), "
               ".done_tid(done_tid));");
}

void emit_whole_receiver(struct output *output, const struct whole *whole)
{
    struct arena *arena = whole->channels->arena;
    struct receiver receiver = {frame_open(output, whole, false, contract), arena, whole, 1, 0},
                    *r = &receiver;
    const struct module *m = &r->frame.module;
    struct flow head = {m, "head", "head", .is_flat = is_at_once(whole)},
                items = {m, "item", "item", .is_hurried = true};
    struct beat beat = {
        .values = arena_alloc(arena, whole->slot_count, sizeof(struct signal *)),
        .counts = arena_alloc(arena, whole->tail_count + 1, sizeof(struct signal *)),
        .is_head = flow_constant(&head, 1, 1),
        .ends = flow_constant(&head, 1, 1),
    };

    /* One byte more tells a small Rest that is too long, where the head does not wait for the packet's end.
     */
    if (whole->head && whole->head->most != 0)
        r->head_bytes =
            (unsigned)whole->head->most + (whole->tail_count != 0 && whole->head->layout->runs_to_end);
    r->total_bits = bits_for(whole->reach > r->frame.bus_bytes ? whole->reach : r->frame.bus_bytes) + 1;
    tie_slots(&r->frame);
    emit_input(r);

    const struct cursor c = parse_head(r, &head, &beat);
    if (whole->tail_count == 0) {
        say(&r->frame, "assign @has_room = 1'b1;");
        emit_output(r, &head, &beat, "head_valid", "head_ready");
    } else {
        emit_receivers_tail(r, &head, &c, &items, &beat);
        emit_output(r, &items, &beat, "item_valid", "item_ready");
    }
    module_close(m);
}
