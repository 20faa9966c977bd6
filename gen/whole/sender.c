/* NAME_sender with no engine: logic makes each beat into bytes, and the cores join and pack them. */
#include <inttypes.h>
#include <string.h>

#include "gen/whole/build.h"
#include "gen/whole/frame.h"
#include "hgum_wire.h"
#include "idl/value/read.h"

static const char contract[] =
    "Takes each message as one beat, and then any elements that are not small. A channel is ready only when "
    "the schema has it next, so a beat may be offered early. Hold a beat until it is taken.\n"
    "No output depends combinationally on an input.";

/* A beat as bytes. Its faults are the same on every wire. */
enum {
    HEAD,
    ITEM,
    SIZE,
    USES,
    TAIL_KIND,
    TAIL_COUNT,
    TAIL_ROOM,
    FAULT,
    BAD,
    BUILT_COUNT
};

struct built {
    const struct signal *signals[BUILT_COUNT + 1];
};

struct sender {
    struct frame frame;
    struct arena *arena;
    const struct whole *whole;
    struct flow flow;
    const struct signal **ports; /* by slot */
    const struct signal *aborts, *due, *length;
    const struct signal **counts, **lasts; /* by kind */
};

static const char *enters(struct sender *s, const struct tail *tail)
{
    const struct slot *number = tail->shape->number;
    const char *text = !number ? "1'b1"
                       : tail->shape->layout->counting == COUNT_TO_END
                           ? arena_printf(s->arena, "!%s", slot_port(number))
                           : arena_printf(s->arena, "(|%s)", slot_port(number));

    for (const struct route *route = tail->route; route; route = route->outer)
        text = arena_printf(s->arena, "%s == %u'd%zu && %s", slot_port(route->choice->number),
                            route->choice->number->bits, route->arm, text);
    return text;
}

/* The length of the tail under way, which suffix and "round" need at its end. */
static void emit_length(struct sender *s)
{
    const char *length = "32'd0";

    for (size_t i = 0; i < s->whole->tail_count; i++) {
        const struct shape *shape = s->whole->tails[i]->shape;
        if (shape->layout->counting == COUNT_NUMBER)
            length = arena_printf(
                s->arena, "%s ? %s :\n        %s", enters(s, shape->tail),
                flow_sized_text(&s->flow, s->ports[shape->number->index], 0, 8 * HGUM_COUNT_BYTES), length);
    }
    say(&s->frame, "reg [31:0] @length_q;");
    say(&s->frame, "always @(posedge aclk) if (idle) @length_q <= %s;", length);
    s->length = flow_input(&s->flow, own(&s->frame, "length_q"), 8 * HGUM_COUNT_BYTES);
}

static void emit_order(struct sender *s)
{
    struct frame *frame = &s->frame;
    const unsigned bits = frame->kind_bits;
    const struct channel *head = s->whole->channels->list[0];
    const char *valid = arena_printf(s->arena, "abort_valid || (idle && %s)", head->valid);
    const char *first = arena_printf(s->arena, "%u'd0", bits), *last = "1'b0";

    blank(frame->module.w);
    say(frame, "reg @awake_q;  // no beat is taken in reset");
    say(frame, "reg [%u:0] @due_q;  // the kind of the tail under way, or 0", bits - 1);
    say(frame, "wire @ready;");
    say(frame, "wire @unused = flush;  // there is no List");
    say(frame, "assign idle = @due_q == %u'd0;", bits);
    say(frame, "assign abort_ready = @awake_q && @ready;");
    say(frame, "assign %s = abort_ready && idle;", head->ready);
    for (size_t kind = 1; kind <= s->whole->tail_count; kind++) {
        const struct tail *tail = s->whole->tails[kind - 1];
        const char *is_due = arena_printf(s->arena, "@due_q == %u'd%zu", bits, kind);
        say(frame, "assign %s = abort_ready && %s;", tail->channel->ready, is_due);
        valid = arena_printf(s->arena, "%s\n        || (%s && %s)", valid, is_due, tail->channel->valid);
        last = arena_printf(s->arena, "%s\n        || (%s && %s)", last, is_due, tail->channel->part->last);
        first = arena_printf(s->arena, "%s ? %u'd%zu :\n        %s", enters(s, tail), bits, kind, first);
    }
    say(frame, "wire @valid = @awake_q && (%s);", valid);
    say(frame, "wire [%u:0] @first = %s;", bits - 1, first);
    say(frame, "wire [0:0] @aborts = abort_valid;");
    say(frame, "wire [0:0] @ends = abort_valid || (idle && @first == %u'd0) || %s;", bits, last);
    say(frame, "always @(posedge aclk) begin");
    say(frame, "    @awake_q <= aresetn;");
    say(frame, "    if (!aresetn || (@valid && @ready && @ends)) @due_q <= %u'd0;", bits);
    say(frame, "    else if (@valid && @ready && idle) @due_q <= @first;");
    say(frame, "end");
    s->aborts = flow_input(&s->flow, own(frame, "aborts"), 1);
    s->due = s->whole->tail_count ? flow_input(&s->flow, own(frame, "due_q"), bits)
                                  : flow_constant(&s->flow, 1, 0);
}

static void take_ports(struct sender *s)
{
    const struct whole *whole = s->whole;

    s->ports = arena_alloc(s->arena, whole->slot_count, sizeof(struct signal *));
    s->counts = arena_alloc(s->arena, whole->tail_count + 1, sizeof(struct signal *));
    s->lasts = arena_alloc(s->arena, whole->tail_count + 1, sizeof(struct signal *));
    for (size_t i = 0; i < whole->slot_count; i++) {
        const struct slot *slot = whole->slots[i];
        s->ports[i] =
            flow_input(&s->flow, slot_wire(&s->frame, slot), (unsigned)slot->instances * slot->bits);
    }
    for (size_t kind = 1; kind <= whole->tail_count; kind++) {
        const struct channel *channel = whole->tails[kind - 1]->channel;
        s->counts[kind] = flow_input(&s->flow, channel->count, bits_for(channel->lanes));
        s->lasts[kind] = flow_input(&s->flow, channel->part->last, 1);
    }
}

static uint64_t at_least_one(uint64_t number)
{
    return number ? number : 1;
}

static struct built build(struct sender *s, bool is_suffix)
{
    const size_t kinds = s->whole->tail_count + 1;
    struct flow *f = &s->flow;
    struct builder b = builder_new(f, s->ports, is_suffix);
    const struct signal **is_due = arena_alloc(s->arena, kinds, sizeof(struct signal *));
    struct place *sizes = arena_alloc(s->arena, kinds, sizeof *sizes);
    struct place *uses = arena_alloc(s->arena, kinds, sizeof *uses);
    const struct signal *always = flow_constant(f, 1, 1);
    struct built built = {0};
    uint64_t item_bytes = 1;

    for (size_t kind = 0; kind < kinds; kind++)
        is_due[kind] = flow_is(f, s->due, kind);
    walk_fault(&b.walk, &(struct cursor){.active = always}, s->aborts, HGUM_E_ABORTED);

    /* Only a head's faults depend on its being due: nothing else of it is looked at otherwise. */
    struct builder first = builder_new(f, s->ports, is_suffix);
    const struct cursor head = build_beat(&first, s->whole->head, always);
    const struct signal *kind = place_value(f, head.known[KIND]), *is_all = flow_is(f, kind, 0);
    sizes[0] = is_suffix ? place_chosen(f, SIGNALS(is_all, flow_not(f, is_all)),
                                        (struct place[]){head.known[AT], head.known[START]}, 2)
                         : head.known[AT];
    if (head.known[AT].fixed == 0)
        walk_fault(&first.walk, &head, flow_and(f, is_all, flow_is(f, place_value(f, sizes[0]), 0)),
                   HGUM_E_LENGTH);
    built.signals[HEAD] = built_bytes(&first, at_least_one(place_most(sizes[0])));

    for (size_t i = 1; i < kinds; i++) {
        const struct tail *tail = s->whole->tails[i - 1];
        f->topic = tail->channel->stem;
        const struct cursor item = build_item(&b, tail, is_due[i], s->counts[i], s->lasts[i],
                                              flow_at_most(f, s->length, tail->shape->layout->bound));
        sizes[i] = item.known[END];
        uses[i] = item.known[ROOM];
        item_bytes = place_most(sizes[i]) > item_bytes ? place_most(sizes[i]) : item_bytes;
    }
    f->topic = "beat";
    built.signals[ITEM] = built_bytes(&b, item_bytes);
    built.signals[SIZE] = place_value(f, place_chosen(f, is_due, sizes, kinds));
    built.signals[USES] = place_value(f, place_chosen(f, is_due, uses, kinds));
    built.signals[TAIL_KIND] = kind;
    built.signals[TAIL_COUNT] = place_value(f, head.known[COUNT]);
    built.signals[TAIL_ROOM] = place_value(f, head.known[ROOM]);

    const struct faults lists[] = {first.walk.faults, first.walk.flaws[FLAW_ENUM], b.walk.flaws[FLAW_ENUM]};
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++)
        for (const struct fault *fault = lists[list].list; fault < lists[list].list + lists[list].count;
             fault++)
            add_fault(f, &b.walk.faults, flow_and(f, list < 2 ? is_due[0] : always, fault->holds),
                      fault->code);

    const struct fault fault = first_fault(f, b.walk.faults);
    built.signals[FAULT] = fault.code;
    built.signals[BAD] = fault.holds;
    return built;
}

/* The fewest bytes of all ones that are no message on prefix, and so on framed; 1 if any may be one. */
static size_t spoiled_bytes(struct arena *arena, const struct layout *message)
{
    uint8_t ones[2 * SMALL_BYTES];

    memset(ones, UINT8_MAX, sizeof ones);
    for (size_t size = 1; size <= sizeof ones; size++)
        if (!value_read(&(struct reading){.arena = arena, .wire = HGUM_PREFIX, .in = {ones, size}}, message))
            return size;
    return 1;
}

/* The widths that the cores are told of. */
struct widths {
    unsigned bits[BUILT_COUNT];
    uint64_t suffix_abort, other_abort;
};

static unsigned wider(unsigned a, unsigned b)
{
    return a > b ? a : b;
}

static struct widths widths_of(const struct sender *s, const struct built *framed, const struct built *suffix)
{
    const struct layout *message = s->frame.module.design->schema->layout;
    struct widths widths = {.other_abort = spoiled_bytes(s->arena, message)};
    unsigned *bits = widths.bits;

    widths.suffix_abort = suffix == framed ? widths.other_abort : message->tail + HGUM_COUNT_BYTES;
    for (size_t i = 0; i < BUILT_COUNT; i++)
        bits[i] = wider(framed->signals[i]->bits, suffix->signals[i]->bits);
    bits[SIZE] = wider(wider(bits[SIZE], bits_for(bits[ITEM] / 8 + s->frame.bus_bytes)),
                       wider(bits_for(widths.suffix_abort), bits_for(widths.other_abort)));
    bits[USES] = bits[SIZE];
    bits[TAIL_ROOM] = wider(bits[TAIL_ROOM], bits[SIZE]);
    bits[TAIL_KIND] = s->frame.kind_bits;
    return widths;
}

static void emit_built(struct sender *s, const struct built *framed, const struct built *suffix,
                       const struct widths *widths)
{
    static const char *const names[] = {"head",  "item", "size",  "uses", "kind",
                                        "count", "room", "fault", "bad"};
    struct frame *frame = &s->frame;
    struct flow *f = &s->flow;
    unsigned stage = 0;

    for (size_t i = 0; i < BUILT_COUNT; i++) {
        /* Bytes have some way to go to their register, and the rest decides where they go. */
        const unsigned cost = i == HEAD || i == ITEM ? 2 : STAGE_LEVELS;
        stage = wider(stage, flow_stage(f, SIGNALS(framed->signals[i], suffix->signals[i]), cost));
    }
    blank(frame->module.w);
    for (size_t i = 0; i < BUILT_COUNT; i++) {
        const char *text = flow_sized_text(f, framed->signals[i], stage, widths->bits[i]);
        const char *other = flow_sized_text(f, suffix->signals[i], stage, widths->bits[i]);
        if (strcmp(text, other) != 0)
            text = arena_printf(s->arena, "FRAMED != 0 ? %s : %s", text, other);
        say(frame, "wire [%u:0] @built_%s = %s;", widths->bits[i] - 1, names[i], text);
    }

    const struct signal *id =
        frame->module.design->options.id_bits ? flow_input(f, "tid", frame->id_bits) : flow_constant(f, 1, 0);
    say(frame, "wire [%u:0] @built_id = %s;", frame->id_bits - 1, flow_text(f, id, stage));
    say(frame, "wire @built_ends = %s;", flow_text(f, flow_input(f, own(frame, "ends"), 1), stage));
    say(frame, "wire @built_is_head = ~|%s;", flow_text(f, s->due, stage));
    say(frame, "wire @built_valid, @built_ready;");
    flow_close(f, stage, own(frame, "valid"), own(frame, "ready"), own(frame, "built_valid"),
               own(frame, "built_ready"));
}

static void emit_join(struct sender *s, const unsigned *bits)
{
    struct frame *frame = &s->frame;

    say(frame, "wire @head_valid, @head_ready, @head_ends, @item_valid, @item_ready, @item_ends;");
    say(frame, "wire [%u:0] @head;", bits[HEAD] - 1);
    say(frame, "wire [%u:0] @head_id;", frame->id_bits - 1);
    say(frame, "wire [%u:0] @item;", bits[ITEM] + 8 * (frame->bus_bytes - 1) - 1);
    say(frame, "wire [%u:0] @head_size, @item_reach;", bits[SIZE] - 1);
    say(frame, "wire [%d:0] @head_fault, @item_fault;", HGUM_ERROR_BITS - 1);
    say(frame, "hgum_whole_join #(");
    emit_tail_rules(frame);
    say(frame,
        "    .BYTES(%u), .ITEM_BYTES(%u), .SIZE_BITS(%u), .COUNT_BITS(%u), .TOTAL_BITS(%u), .HEAD_BITS(%u)",
        frame->bus_bytes, bits[ITEM] / 8, bits[SIZE], bits[TAIL_COUNT], bits[TAIL_ROOM],
        bits[HEAD] + frame->id_bits);
    say(frame, ") @join (");
    say(frame, "    .clk(aclk), .rst_n(aresetn), .in_valid(@built_valid), .in_ready(@built_ready),");
    say(frame, "    .in_is_head(@built_is_head), .in_ends(@built_ends), .in_fault(@built_fault), "
               ".in_size(@built_size),");
    say(frame, "    .in_head({@built_id, @built_head}), .in_kind(@built_kind), .in_count(@built_count),");
    say(frame, "    .in_room(@built_room), .in_item(@built_item), .in_uses(@built_uses),");
    say(frame, "    .head_valid(@head_valid), .head_ready(@head_ready), .head({@head_id, @head}), "
               ".head_size(@head_size),");
    say(frame, "    .head_ends(@head_ends), .head_fault(@head_fault), .item_valid(@item_valid), "
               ".item_ready(@item_ready),");
    say(frame,
        "    .item(@item), .item_reach(@item_reach), .item_ends(@item_ends), .item_fault(@item_fault));");
}

static void emit_pack(struct sender *s, const struct widths *widths, bool has_suffix)
{
    struct frame *frame = &s->frame;
    const struct design *design = frame->module.design;
    const unsigned *bits = widths->bits;
    const bool has_tail = s->whole->tail_count != 0;

    if (design->options.id_bits == 0)
        say(frame, "wire m_axis_tid;");
    if (!has_tail)
        say(frame, "wire @item_ready;");
    say(frame, "hgum_whole_pack #(");
    say(frame, "    .BYTES(%u), .HEAD_BYTES(%u), .ITEM_BYTES(%u), .SIZE_BITS(%u), .ID_BITS(%u),",
        frame->bus_bytes, bits[HEAD] / 8, has_tail ? bits[ITEM] / 8 + frame->bus_bytes - 1 : 1, bits[SIZE],
        frame->id_bits);
    if (has_suffix)
        say(frame, "    .SUFFIX(FRAMED == 0), .ABORT_BYTES(FRAMED != 0 ? %" PRIu64 " : %" PRIu64 ")",
            widths->other_abort, widths->suffix_abort);
    else
        say(frame, "    .ABORT_BYTES(%" PRIu64 ")", widths->other_abort);
    say(frame, ") @pack (");
    if (has_tail) {
        say(frame,
            "    .head_valid(@head_valid), .head_ready(@head_ready), .head(@head), .head_size(@head_size),");
        say(frame, "    .head_ends(@head_ends), .head_bad(|@head_fault), .head_fault(@head_fault), "
                   ".head_id(@head_id),");
        say(frame, "    .item_valid(@item_valid), .item_ready(@item_ready), .item(@item), "
                   ".item_reach(@item_reach),");
        say(frame, "    .item_ends(@item_ends), .item_fault(@item_fault),");
    } else {
        say(frame, "    .head_valid(@built_valid), .head_ready(@built_ready), .head(@built_head), "
                   ".head_size(@built_size),");
        say(frame,
            "    .head_ends(1'b1), .head_bad(@built_bad), .head_fault(@built_fault), .head_id(@built_id),");
        say(frame, "    .item_valid(1'b0), .item_ready(@item_ready), .item(8'd0), .item_reach(%u'd0),",
            bits[SIZE]);
        say(frame, "    .item_ends(1'b0), .item_fault(%d'd0),", HGUM_ERROR_BITS);
    }
    connect_outer_bus(frame, ".clk(aclk), .rst_n(aresetn), .error(error));");
}

void emit_whole_sender(struct output *output, const struct whole *whole)
{
    struct sender sender = {
        .frame = frame_open(output, whole, true, contract), whole->channels->arena, whole};
    struct sender *s = &sender;
    const struct module *m = &s->frame.module;
    const struct schema *schema = m->design->schema;
    const bool has_suffix = !schema->one_wire && !schema->layout->fixed_size;

    s->flow = (struct flow){m, "beat", "beat", .is_flat = is_at_once(whole)};
    tie_slots(&s->frame);
    take_ports(s);
    emit_order(s);
    if (whole->tail_count != 0)
        emit_length(s);
    blank(m->w);

    const struct built framed = build(s, false), suffix = has_suffix ? build(s, true) : framed;
    const struct widths widths = widths_of(s, &framed, has_suffix ? &suffix : &framed);
    emit_built(s, &framed, &suffix, &widths);
    if (whole->tail_count != 0)
        emit_join(s, widths.bits);
    emit_pack(s, &widths, has_suffix);
    module_close(m);
}
