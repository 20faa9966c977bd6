/* A receiver's way through a tail: hgum_whole_tail takes the parsed head and cuts what follows it into items,
 * and more logic parses those. */
#include <inttypes.h>

#include "gen/whole/parse.h"
#include "gen/whole/receiver.h"

#define LEAST_QUEUE_DEPTH 16
#define TOP_LEVELS 2  /* that the core adds to the place of the head's last byte */
#define WORD_SLACK 7  /* words that come while the head's last one makes its way to the queue's far end */
#define HEAD_SLACK 10 /* and packets, until its last word is cut */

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
    return tail->is_run ? 0 : tail->ruler.offset + tail->ruler.measured->number_bytes;
}

/* Its other bytes. The number is the last of `peeked`. */
static struct place rest_of(struct flow *f, const struct tail *tail, const struct signal *peeked)
{
    struct ruler ruler = tail->ruler;

    if (tail->is_run)
        return (struct place){NULL, tail->item_bytes};
    ruler.fixed -= needs_of(tail);
    ruler.offset = peeked->bits / 8 - ruler.measured->number_bytes;
    return parse_size(f, &ruler, tail->ruler_bound, peeked);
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
        if (!tail->is_run && tail->ruler.measured->number_bytes > peek.bytes)
            peek.bytes = tail->ruler.measured->number_bytes;
        peek.item_bytes = tail->item_bytes > peek.item_bytes ? tail->item_bytes : peek.item_bytes;
        peek.most_needs = needs_of(tail) > peek.most_needs ? needs_of(tail) : peek.most_needs;
        peek.needs = arena_printf(r->arena, "%02" PRIx64 "_%s", needs_of(tail), peek.needs);
    }

    const struct signal *kind = own_input(&r->frame, f, "peek_kind", r->frame.kind_bits);
    const struct signal *bytes = own_input(&r->frame, f, "peek", 8 * peek.bytes);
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
    /* The core takes all that does not tell it where to start a cycle later. */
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
    own_output(&r->frame, f, "head_top", top, stage, bits_for(h.depth * r->frame.bus_bytes - 1));
    own_output(&r->frame, f, "head_kind", kind, stage, r->frame.kind_bits);
    own_output(&r->frame, f, "head_is_bad", beat->fault.holds, stage, 1);
    own_output(&r->frame, f, "head_fault", beat->fault.code, stage + 1, HGUM_ERROR_BITS);
    own_output(&r->frame, f, "head_count", count, stage + 1, h.count_bits);
    own_output(&r->frame, f, "head_room", room, stage + 1, h.total_bits);
    own_output(&r->frame, f, "head_needs", needs, stage + 1, h.total_bits);
    own_output(&r->frame, f, "head_is_open", is_open, stage + 1, 1);
    own_output(&r->frame, f, "head_fields", fields, stage + 1, h.field_bits);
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
    const struct signal *fields = own_input(&r->frame, f, "fields", h->field_bits),
                        *is_item = own_input(&r->frame, f, "is_item", 1);
    const struct signal *size = own_input(&r->frame, f, "size", peek->size_bits),
                        *fault = own_input(&r->frame, f, "fault", HGUM_ERROR_BITS);
    struct parser p =
        parser_new(f, r->whole, own_input(&r->frame, f, "item", (unsigned)(8 * peek->item_bytes)), size);
    struct faults flaws = {0};

    p.is_short = own_input(&r->frame, f, "is_short", 1);
    beat->is_head = own_input(&r->frame, f, "is_head", 1);
    beat->is_last = own_input(&r->frame, f, "is_last", 1);
    beat->ends = own_input(&r->frame, f, "ends", 1);
    beat->kind = own_input(&r->frame, f, "kind", r->frame.kind_bits);
    beat->marks = own_input(&r->frame, f, "marks", 2);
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
    parse_values(&p, r->whole, beat->values);
    add_fault(f, &p.walk.faults, flow_above(f, fault, 0), fault);
    add_fault(f, &flaws, beat->flaw.holds, beat->flaw.code);
    beat->fault = parse_faults(&p, flaws, true, &beat->flaw);
}

void emit_receivers_tail(struct receiver *r, struct flow *head, const struct cursor *end, struct flow *items,
                         struct beat *beat)
{
    const struct peek peek = emit_peek(r);
    const struct handover handover = emit_handover(r, head, beat, end, &peek);

    parse_items(r, items, beat, &peek, &handover);
}
