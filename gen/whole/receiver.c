/* NAME_receiver with no engine: the cores gather a head, logic parses it, and any tail is cut into items that
 * more logic parses. */
#include <inttypes.h>

#include "gen/rtl/rtl.h"
#include "gen/rtl/verilog.h"
#include "gen/whole/frame.h"
#include "gen/whole/parse.h"

#define LEAST_QUEUE_DEPTH 16
#define FEW_FAULTS 16
#define TOP_LEVELS 2
#define WORD_SLACK 7  /* words that come while the head's last one makes its way to the queue's far end */
#define HEAD_SLACK 10 /* and packets, until its last word is cut */

static const char contract[] = "Gives each message as one beat, then any elements that are not small, then "
                               "its verdict on the done channel. "
                               "Tie the ready of a channel that you do not need to 1.\n"
                               "The one path from an input to an output starts at done_ready: a message's "
                               "first beat shows only once the "
                               "verdict before it is taken or being taken.";

/* What a flow hands on. */
struct beat {
    const struct signal **values; /* by slot; and by kind, below */
    const struct signal **empty, **counts;
    const struct signal *is_head, *kind, *is_last, *ends, *marks, *id;
    struct fault fault, flaw;
};

struct receiver {
    struct frame frame;
    struct arena *arena;
    const struct whole *whole;
    unsigned head_bytes, total_bits;
};

static const struct signal *input(struct receiver *r, struct flow *f, const char *name, unsigned bits)
{
    say(&r->frame, "wire [%u:0] @%s;", bits - 1, name);
    return flow_input(f, own(&r->frame, name), bits);
}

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
    const struct design *design = frame->module.design;
    const char *bus = design->options.partial_beats ? "full" : "s_axis";

    blank(frame->module.w);
    say(frame, "wire @word_valid, @word_ready, @word_last, @gather_ready, @has_room;");
    say(frame, "wire [%u:0] @word_data;", 8 * frame->bus_bytes - 1);
    say(frame, "wire [%u:0] @word_count;", bits_for(frame->bus_bytes) - 1);
    say(frame, "wire [1:0] @word_marks;");
    say(frame, "wire [%u:0] @word_id;", frame->id_bits - 1);
    say(frame, "assign @word_ready = @gather_ready && @has_room;");
    if (design->options.partial_beats) {
        say(frame, "/* verilator lint_off VARHIDDEN */  // ports may have the names in this block");
        say(frame, "generate if (1) begin : @repacked");
        emit_repack(frame->module.w, design);
    }
    say(frame, "hgum_whole_input #(.BYTES(%u), .ID_BITS(%u), .SKID(1'b%d), .TRIM(1'b%d)) @input (",
        frame->bus_bytes, frame->id_bits, r->whole->tail_count == 0, has_tail_to_packet_end(r->whole));
    indent(frame->module.w);
    connect_bus(frame->module.w, design, "s_axis", bus);
    outdent(frame->module.w);
    say(frame, "    %s.clk(aclk), .rst_n(aresetn), .valid(@word_valid), .ready(@word_ready),",
        design->options.id_bits ? "" : ".s_axis_tid(1'b0), ");
    say(frame, "    .data(@word_data), .count(@word_count), .last(@word_last), .marks(@word_marks), "
               ".id(@word_id));");
    if (design->options.partial_beats) {
        say(frame, "end endgenerate");
        say(frame, "/* verilator lint_on VARHIDDEN */");
    }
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

/* `flaws` are those of an earlier flow. */
static void settle_faults(struct walk *w, struct beat *beat, struct faults flaws, bool is_final)
{
    for (enum flaw flaw = 0; flaw < FLAW_KINDS; flaw++)
        for (size_t i = 0; i < w->flaws[flaw].count; i++)
            add_fault(w->flow, &flaws, w->flaws[flaw].list[i].holds, w->flaws[flaw].list[i].code);
    /* No check reaches the verdict core's ready, so a few need no stage to be gathered in. */
    w->flow->is_flat |= is_final && w->faults.count + flaws.count <= FEW_FAULTS;
    beat->fault = first_fault(w->flow, w->faults);
    beat->flaw = first_fault(w->flow, flaws);
}

/* Joins the instances of each slot that the parser has met. */
static void take_values(struct receiver *r, struct parser *p, struct beat *beat)
{
    for (size_t i = 0; i < r->whole->slot_count; i++)
        if (p->values[i][0])
            beat->values[i] = flow_join(p->walk.flow, "instances", p->values[i]);
}

static struct cursor parse_head(struct receiver *r, struct flow *f, struct beat *beat)
{
    const struct whole *whole = r->whole;
    const struct signal *size = input(r, f, "head_size", r->total_bits);
    struct parser p = parser_new(f, whole, input(r, f, "head", 8 * r->head_bytes), size);

    beat->marks = input(r, f, "head_marks", 2);
    beat->id = input(r, f, "head_id", r->frame.id_bits);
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
    take_values(r, &p, beat);
    beat->empty = p.empty;
    settle_faults(&p.walk, beat, (struct faults){0}, !p.is_early);
    return c;
}

/* The places of all in a beat that its head decides. The list ends with NULL. */
static const struct signal ***head_fields(struct receiver *r, struct beat *beat)
{
    const struct whole *whole = r->whole;
    const struct signal ***fields =
        arena_alloc(r->arena, whole->slot_count + whole->tail_count + 4, sizeof *fields);
    size_t count = 0;

    for (size_t i = 0; i < whole->slot_count; i++)
        if (beat->values[i])
            fields[count++] = &beat->values[i];
    for (size_t kind = 1; kind <= whole->tail_count; kind++)
        fields[count++] = &beat->empty[kind];
    if (!is_constant(beat->flaw.holds)) {
        fields[count++] = &beat->flaw.holds;
        fields[count++] = &beat->flaw.code;
    }
    fields[count] = &beat->id;
    return fields;
}

/* How each kind's items tell their size: see hgum_whole_cut. */
struct peek {
    unsigned bytes, size_bits;
    uint64_t item_bytes, most_needs;
    const char *needs; /* by kind, as hex bytes */
};

/* An item's bytes up to the end of the number that tells its size. */
static uint64_t needs_of(const struct tail *tail)
{
    return tail->is_run ? 0 : tail->ruler.offset + tail->ruler.shape->layout->number_bytes;
}

/* Its other bytes. The number is the last of `peeked`. */
static struct place rest_of(struct flow *f, const struct tail *tail, const struct signal *peeked)
{
    struct ruler ruler = tail->ruler;

    if (tail->is_run)
        return (struct place){NULL, tail->item_bytes};
    ruler.fixed -= needs_of(tail);
    ruler.offset = peeked->bits / 8 - ruler.shape->layout->number_bytes;
    return parse_size(f, &ruler, peeked);
}

/* What follows a message with no tail is cut as the first kind would be, and dropped. */
static struct peek emit_peek(struct receiver *r)
{
    const struct whole *whole = r->whole;
    struct flow flow = {&r->frame.module, "peek", "peek", .is_flat = true}, *f = &flow;
    struct place *rests = arena_alloc(r->arena, whole->tail_count, sizeof *rests);
    const struct signal **is_kind = arena_alloc(r->arena, whole->tail_count, sizeof(struct signal *));
    struct peek peek = {1, .item_bytes = 1,
                        .needs = arena_printf(r->arena, "%02" PRIx64, needs_of(whole->tails[0]))};

    for (size_t i = 0; i < whole->tail_count; i++) {
        const struct tail *tail = whole->tails[i];
        if (!tail->is_run && tail->ruler.shape->layout->number_bytes > peek.bytes)
            peek.bytes = tail->ruler.shape->layout->number_bytes;
        peek.item_bytes = tail->item_bytes > peek.item_bytes ? tail->item_bytes : peek.item_bytes;
        peek.most_needs = needs_of(tail) > peek.most_needs ? needs_of(tail) : peek.most_needs;
        peek.needs = arena_printf(r->arena, "%02" PRIx64 "_%s", needs_of(tail), peek.needs);
    }

    const struct signal *kind = input(r, f, "peek_kind", r->frame.kind_bits);
    const struct signal *bytes = input(r, f, "peek", 8 * peek.bytes);
    for (size_t i = 0; i < whole->tail_count; i++) {
        is_kind[i] = i == 0 ? flow_not(f, flow_above(f, kind, 1)) : flow_is(f, kind, whole->tails[i]->kind);
        rests[i] = rest_of(f, whole->tails[i], bytes);
    }

    const struct signal *rest = place_value(f, place_chosen(f, is_kind, rests, whole->tail_count));
    const uint64_t most = peek.most_needs + rest->most;
    peek.size_bits = bits_for(most > r->frame.bus_bytes ? most : r->frame.bus_bytes);
    say(&r->frame, "wire [%u:0] @peek_rest = %s;", peek.size_bits - 1,
        flow_sized_text(f, rest, 0, peek.size_bits));
    return peek;
}

/* The sizes that hgum_whole_tail needs to hear of. */
struct handover {
    unsigned depth, heads, count_bits, total_bits, field_bits;
    bool is_headless;
};

static void hand_over(struct receiver *r, struct flow *f, const char *name, const struct signal *signal,
                      unsigned stage, unsigned bits)
{
    say(&r->frame, "wire [%u:0] @%s = %s;", bits - 1, name, flow_sized_text(f, signal, stage, bits));
}

static unsigned queue_depth(unsigned places)
{
    unsigned depth = LEAST_QUEUE_DEPTH;

    while (depth < places)
        depth *= 2;
    return depth;
}

static struct handover emit_handover(struct receiver *r, struct flow *f, struct beat *beat,
                                     const struct cursor *c, const struct peek *peek)
{
    const struct signal *top = place_value(f, place_between(f, (struct place){NULL, 1}, c->known[AT]));
    const struct signal *kind = place_value(f, c->known[KIND]);
    const struct signal *count = place_value(f, c->known[COUNT]), *room = place_value(f, c->known[ROOM]);
    const struct signal *needs = place_value(f, c->known[END]), *is_open = place_value(f, c->known[OPEN]);
    const struct signal *fields = flow_pack(f, head_fields(r, beat));
    /* The core adds to `top`. It takes all that does not tell it where to start a cycle later. */
    const unsigned stages[] = {
        flow_stage(f, SIGNALS(top), TOP_LEVELS), flow_stage(f, SIGNALS(kind, beat->fault.holds), 0),
        flow_stage(f, SIGNALS(count, room, needs, is_open, fields, beat->fault.code), 0)};
    unsigned stage = stages[0] > stages[1] ? stages[0] : stages[1];
    stage = stages[2] > stage ? stages[2] - 1 : stage;

    struct handover h = {queue_depth(r->head_bytes / r->frame.bus_bytes + stage + WORD_SLACK),
                         queue_depth(stage + HEAD_SLACK),
                         count->bits,
                         r->total_bits,
                         fields->bits,
                         place_most(c->known[AT]) == 0};

    if (h.total_bits < peek->size_bits)
        h.total_bits = peek->size_bits;
    hand_over(r, f, "head_top", top, stage, bits_for(h.depth * r->frame.bus_bytes - 1));
    hand_over(r, f, "head_kind", kind, stage, r->frame.kind_bits);
    hand_over(r, f, "head_is_bad", beat->fault.holds, stage, 1);
    hand_over(r, f, "head_fault", beat->fault.code, stage + 1, HGUM_ERROR_BITS);
    hand_over(r, f, "head_count", count, stage + 1, h.count_bits);
    hand_over(r, f, "head_room", room, stage + 1, h.total_bits);
    hand_over(r, f, "head_needs", needs, stage + 1, h.total_bits);
    hand_over(r, f, "head_is_open", is_open, stage + 1, 1);
    hand_over(r, f, "head_fields", fields, stage + 1, h.field_bits);
    say(&r->frame, "wire @parsed_valid;");
    flow_close(f, stage, own(&r->frame, "head_valid"), own(&r->frame, "head_ready"),
               own(&r->frame, "parsed_valid"), NULL);
    return h;
}

static void emit_tail(struct receiver *r, const struct peek *peek, const struct handover *h)
{
    struct frame *frame = &r->frame;

    say(frame, "wire @item_valid, @item_ready, @item_gap, @last_ready;");
    say(frame, "hgum_whole_tail #(");
    emit_tail_rules(frame);
    say(frame, "    .NEEDS(%zu'h%s), .MOST_NEEDS(%" PRIu64 "),", 8 * (r->whole->tail_count + 1), peek->needs,
        peek->most_needs);
    say(frame,
        "    .BYTES(%u), .DEPTH(%u), .HEADS(%u), .HEADLESS(1'b%d), .PEEK_BYTES(%u), .ITEM_BYTES(%" PRIu64
        "),",
        frame->bus_bytes, h->depth, h->heads, h->is_headless, peek->bytes, peek->item_bytes);
    say(frame, "    .SIZE_BITS(%u), .COUNT_BITS(%u), .TOTAL_BITS(%u), .FIELD_BITS(%u)", peek->size_bits,
        h->count_bits, h->total_bits, h->field_bits);
    say(frame, ") @tail (");
    say(frame,
        "    .clk(aclk), .rst_n(aresetn), .has_room(@has_room), .word_moves(@word_valid && @word_ready),");
    say(frame, "    .word_data(@word_data), .word_count(@word_count), .word_last(@word_last), "
               ".word_marks(@word_marks),");
    say(frame, "    .head_valid(@parsed_valid), .head_is_bad(@head_is_bad), .head_top(@head_top),");
    say(frame, "    .head_fault(@head_fault), .head_kind(@head_kind), .head_count(@head_count), "
               ".head_room(@head_room),");
    say(frame, "    .head_needs(@head_needs), .head_is_open(@head_is_open), .head_fields(@head_fields),");
    say(frame, "    .peek_kind(@peek_kind), .peek(@peek), .peek_rest(@peek_rest),");
    say(frame, "    .valid(@item_valid), .moves(@last_ready), .gap(@item_gap), .is_head(@is_head), "
               ".is_item(@is_item),");
    say(frame,
        "    .is_last(@is_last), .ends(@ends), .kind(@kind), .fields(@fields), .item(@item), .size(@size),");
    say(frame, "    .is_short(@is_short), .marks(@marks), .fault(@fault));");
    blank(frame->module.w);
}

/* Moves the beat from the head's flow into `f`. */
static void parse_items(struct receiver *r, struct flow *f, struct beat *beat, const struct peek *peek,
                        const struct handover *h)
{
    const struct signal *fields = input(r, f, "fields", h->field_bits), *is_item = input(r, f, "is_item", 1);
    const struct signal *size = input(r, f, "size", peek->size_bits),
                        *fault = input(r, f, "fault", HGUM_ERROR_BITS);
    struct parser p = parser_new(f, r->whole, input(r, f, "item", (unsigned)(8 * peek->item_bytes)), size);
    struct faults flaws = {0};

    p.is_short = input(r, f, "is_short", 1);
    beat->is_head = input(r, f, "is_head", 1);
    beat->is_last = input(r, f, "is_last", 1);
    beat->ends = input(r, f, "ends", 1);
    beat->kind = input(r, f, "kind", r->frame.kind_bits);
    beat->marks = input(r, f, "marks", 2);
    emit_tail(r, peek, h);
    flow_unpack(f, fields, head_fields(r, beat));

    for (size_t i = 0; i < r->whole->tail_count; i++) {
        const struct tail *tail = r->whole->tails[i];
        const struct signal *active = flow_and(f, is_item, flow_is(f, beat->kind, tail->kind));
        f->topic = tail->channel->stem;
        beat->counts[tail->kind] = tail->is_run ? parse_lanes(&p, tail, active) : flow_constant(f, 1, 1);
        if (tail->is_run)
            continue;

        const struct cursor c = parse_beat(&p, tail->element, active);
        walk_fault(&p.walk, &c, p.is_short, HGUM_E_TRUNCATED);
    }
    f->topic = "item";
    take_values(r, &p, beat);
    add_fault(f, &p.walk.faults, flow_above(f, fault, 0), fault);
    add_fault(f, &flaws, beat->flaw.holds, beat->flaw.code);
    settle_faults(&p.walk, beat, flaws, true);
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
    hand_over(r, f, "last_ends", beat->ends, stage, 1);
    hand_over(r, f, "last_marks", beat->marks, stage, 2);
    hand_over(r, f, "last_fault", beat->fault.code, stage, HGUM_ERROR_BITS);
    hand_over(r, f, "last_flaw", beat->flaw.code, stage, HGUM_ERROR_BITS);
    hand_over(r, f, "last_bad", bad, stage, 1);
    hand_over(r, f, "last_id", beat->id, stage, frame->id_bits);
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
    emit_input(r);

    const struct cursor c = parse_head(r, &head, &beat);
    if (whole->tail_count == 0) {
        say(&r->frame, "assign @has_room = 1'b1;");
        emit_output(r, &head, &beat, "head_valid", "head_ready");
    } else {
        const struct peek peek = emit_peek(r);
        const struct handover handover = emit_handover(r, &head, &beat, &c, &peek);
        parse_items(r, &items, &beat, &peek, &handover);
        emit_output(r, &items, &beat, "item_valid", "item_ready");
    }
    module_close(m);
}
