#include "gen/whole/plan.h"

#include "hgum_codec.h"

/* A beat's parts are unrolled into logic, one copy for each instance. */
#define MOST_INSTANCES 4096
#define MOST_PEEK_BYTES 64

/* Only a repeat whose one bound is a short length around it gets wider. Each stage would carry all of that.
 */
#define MOST_REPEAT_BYTES (4 * SMALL_BYTES)

/* Where a layout stands. */
struct setting {
    struct channel *channel;
    struct label label;
    const char *path;
    size_t instances; /* 0 outside any repeat */
    const struct route *route;
    bool is_last; /* no byte of the message or item follows it */
    bool in_small, in_length, in_open;
};

struct planner {
    struct arena *arena;
    struct whole *whole;
    uint64_t instances; /* of all shapes so far */
    uint64_t extent;    /* the most bytes that a count or length adds to a beat's */
};

static const struct shape *plan(struct planner *p, const struct layout *layout, struct setting at);

bool is_one_field_run(const struct layout *layout)
{
    if (!layout->fixed_size || layout->kind == LAYOUT_REPEAT)
        return layout->fixed_size && is_small(layout);
    for (size_t i = 0; layout->kind == LAYOUT_STRUCT && i < layout->field_count; i++)
        if (!is_one_field_run(layout->fields[i].layout))
            return false;
    return true;
}

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t most_of(const struct shape *shape)
{
    return shape ? shape->most : 0;
}

uint64_t shape_bound(const struct shape *shape)
{
    if (shape->kind == SHAPE_REPEAT)
        return shape->lanes;
    return shape->is_long ? shape->layout->bound : smaller(shape->layout->bound, most_of(shape->children[0]));
}

const char *slot_port(const struct slot *slot)
{
    return slot->channel->fields[slot->place].name;
}

static void obstruct(struct planner *p, const struct shape *shape, const char *obstacle)
{
    if (p->whole->obstacle)
        return;
    p->whole->obstacle = obstacle;
    p->whole->obstacle_at = shape;
}

static void extend(struct planner *p, uint64_t bytes)
{
    p->extent = bytes > p->extent ? bytes : p->extent;
}

static size_t times(struct setting at, size_t lanes)
{
    return (at.instances ? at.instances : 1) * lanes;
}

static const struct slot *add_slot(struct planner *p, struct setting at, struct slot slot)
{
    struct whole *whole = p->whole;
    struct slot *added = arena_alloc(p->arena, 1, sizeof *added);

    *added = slot;
    added->index = whole->slot_count;
    added->channel = at.channel;
    added->instances = times(at, 1);
    whole->slots = arena_grow(p->arena, whole->slots, whole->slot_count, sizeof(struct slot *));
    return whole->slots[whole->slot_count++] = added;
}

/* `lanes` is 0 for a value that is no repeat's element. */
static const struct slot *add_data(struct planner *p, const struct layout *layout, size_t lanes,
                                   struct setting at)
{
    beat_add_span(p->arena, at.channel, layout, lanes ? times(at, lanes) : at.instances, at.label);
    return add_slot(p, at,
                    (struct slot){.place = at.channel->span_count - 1,
                                  .bits = (unsigned)(8 * layout->size * (lanes ? lanes : 1))});
}

static const struct slot *add_number(struct planner *p, const struct shape *shape, const char *what,
                                     uint64_t most, struct setting at)
{
    struct channel *channel = at.channel;

    if (channel->field_count == 0 && channel->kind == CHANNEL_RUN)
        channel->stem = joined(p->arena, at.label.itself, "start");
    channel->fields = arena_grow(p->arena, channel->fields, channel->field_count, sizeof *channel->fields);
    channel->fields[channel->field_count++] = (struct field){
        .role = FIELD_UNTIED,
        .name = joined(p->arena, at.label.itself, what),
        .doc = at.label.doc,
        .type = shape->layout->type,
        .bits = bits_for(most),
        .items.count = times(at, 1),
    };
    return add_slot(
        p, at, (struct slot){.is_number = true, .place = channel->field_count - 1, .bits = bits_for(most)});
}

static void plan_child(struct planner *p, struct shape *shape, const struct layout *layout, struct setting at)
{
    const struct shape *child = layout ? plan(p, layout, at) : NULL;

    shape->children = arena_grow(p->arena, shape->children, shape->child_count, sizeof(struct shape *));
    shape->children[shape->child_count++] = child;
    shape->is_long |= child && child->is_long;
}

static void plan_struct(struct planner *p, struct shape *shape, struct setting at)
{
    const struct layout *layout = shape->layout;
    size_t with_bytes = layout->field_count;

    while (with_bytes > 0 && layout->fields[with_bytes - 1].layout->most == 0)
        with_bytes--;
    shape->kind = SHAPE_STRUCT;
    for (size_t i = 0; i < with_bytes; i++) {
        const struct member *member = layout->fields[i].member;
        struct setting field = at;
        field.label = label_below(p->arena, at.label, &(struct descent){NULL, member, i == 0});
        field.path = path_below(p->arena, at.path, member->name);
        field.is_last &= i + 1 == with_bytes;
        plan_child(p, shape, layout->fields[i].layout, field);
        shape->most += most_of(shape->children[i]);
        if (i >= layout->required && shape->children[i])
            ((struct shape *)shape->children[i])->may_be_missing = true;
    }
}

static void plan_choice(struct planner *p, struct shape *shape, struct setting at)
{
    const struct layout *layout = shape->layout;

    shape->kind = SHAPE_CHOICE;
    shape->number = add_number(p, shape, selector_word(layout), layout->arm_count - 1, at);
    for (size_t i = 0; i < layout->arm_count; i++) {
        const struct member *member = layout->arms[i].member;
        struct route *route = arena_alloc(p->arena, 1, sizeof *route);
        struct setting arm = at;
        *route = (struct route){shape, i, at.route};
        arm.route = route;
        arm.label = arm_label(p->arena, at.label, &layout->arms[i]);
        arm.path = member ? path_below(p->arena, at.path, member->name) : at.path;
        plan_child(p, shape, layout->arms[i].body, arm);

        const uint64_t most =
            (layout->arms[i].is_other ? 0 : layout->number_bytes) + most_of(shape->children[i]);
        shape->most = most > shape->most ? most : shape->most;
    }
}

static void plan_region(struct planner *p, struct shape *shape, struct setting at)
{
    const struct layout *layout = shape->layout;
    const bool has_length = layout->number_bytes != 0;
    const size_t tails = p->whole->tail_count;

    shape->kind = SHAPE_REGION;
    at.in_length |= has_length;
    at.in_open = !has_length && (at.in_open || layout->is_open);
    if (layout->is_open && !at.is_last)
        obstruct(p, shape, "more follows this Open, which may skip any number of bytes");
    plan_child(p, shape, layout->body, at);
    shape->is_long |= layout->is_open;
    shape->most = layout->number_bytes + most_of(shape->children[0]);
    if (has_length && shape->is_long)
        extend(p, 2 * (uint64_t)layout->bound + 1);
    at.label.doc = NULL;
    if (has_length && p->whole->tail_count != tails)
        shape->number = add_number(p, shape, "bytes", layout->bound, at);
}

static struct setting of_elements(struct planner *p, const struct layout *element, struct setting at)
{
    at.label = element_label(p->arena, at.label, element, element->fixed_size);
    at.path = arena_printf(p->arena, "%s/elem", at.path);
    at.in_small = true;
    return at;
}

static void plan_small_repeat(struct planner *p, struct shape *shape, struct setting at)
{
    const struct layout *layout = shape->layout, *element = layout->element;
    struct setting inside = of_elements(p, element, at);

    shape->kind = SHAPE_REPEAT;
    shape->lanes = small_lanes(layout);
    if (layout->counting != COUNT_CONSTANT)
        shape->number = add_number(p, shape, "length", shape->lanes, at);
    inside.is_last = false;
    if (shape->lanes != 0 && element->fixed_size) {
        shape->data = add_data(p, element, shape->lanes, inside);
        shape->most = element->align - 1 + shape->lanes * element->size;
    } else if (shape->lanes != 0) {
        inside.instances = times(at, shape->lanes);
        plan_child(p, shape, element, inside);
        shape->most = shape->lanes * most_of(shape->children[0]);
    }
    if (shape->most > MOST_REPEAT_BYTES)
        obstruct(p, shape, "its elements would take more than 1024 bytes side by side; give it a max");
    shape->most += layout->number_bytes + layout->nul + layout->round - 1;
}

/* The one count or length of a shape that has a ruler. NULL if its size is fixed. */
static const struct shape *measured_part(const struct shape *shape)
{
    if (!shape || shape->layout->fixed_size)
        return NULL;
    for (size_t i = 0; shape->kind == SHAPE_STRUCT && i < shape->child_count; i++) {
        const struct shape *part = measured_part(shape->children[i]);
        if (part)
            return part;
    }
    return shape;
}

static void plan_item(struct planner *p, struct tail *tail, struct setting at)
{
    const struct layout *element = tail->shape->layout->element;
    const unsigned token_bytes = p->whole->channels->design->options.tokens.token_bytes;
    struct channel *channel = at.channel;

    channel->lanes =
        tail->is_run && element->size < token_bytes ? (unsigned)(token_bytes / element->size) : 1;
    if (tail->is_run) {
        tail->lanes = add_data(p, element, channel->lanes, at);
        tail->item_bytes = channel->lanes * element->size;
        return;
    }
    tail->element = plan(p, element, at);
    tail->item_bytes = most_of(tail->element);
    if (p->whole->obstacle)
        return;
    if (ruler_add(&tail->ruler, element) &&
        tail->ruler.offset + tail->ruler.measured->number_bytes <= MOST_PEEK_BYTES)
        tail->ruler_bound = shape_bound(measured_part(tail->element));
    else
        obstruct(p, tail->shape, "no one length or count near an element's start tells its size");
}

static const char *tail_obstacle(const struct layout *layout, struct setting at)
{
    if (layout->has_frames)
        return "a List is never small, since it may come in any number of frames";
    if (!at.is_last)
        return "it is not small, and more follows it";
    if (!is_one_field_run(layout->element) && !is_small(layout->element))
        return "its elements are not small";
    return layout->nul ? "it is not small, and a zero byte follows it" : NULL;
}

static struct channel *add_channel(struct channels *all, enum channel_kind kind, struct part part)
{
    struct part *added = new_part(all);

    part.index = added->index;
    *added = part;
    return *(kind == CHANNEL_RUN ? &added->head : &added->elements) = new_channel(all, added, kind);
}

static void plan_tail(struct planner *p, struct shape *shape, struct setting at)
{
    const struct layout *layout = shape->layout;
    struct whole *whole = p->whole;
    struct tail *tail = arena_alloc(p->arena, 1, sizeof *tail);

    shape->kind = SHAPE_TAIL;
    shape->is_long = true;
    shape->tail = tail;
    if (tail_obstacle(layout, at)) {
        obstruct(p, shape, tail_obstacle(layout, at));
        return;
    }
    if (layout->counting == COUNT_NUMBER)
        shape->number = add_number(p, shape, "length", layout->bound, at);
    else if (layout->counting == COUNT_TO_END)
        shape->number = add_number(p, shape, "empty", 1, at);

    const struct part part = {.container = layout, .stem = at.label.itself, .path = shape->path};
    *tail = (struct tail){
        .kind = whole->tail_count + 1,
        .shape = shape,
        .route = at.route,
        .channel = add_channel(whole->channels, CHANNEL_ELEMENTS, part),
        .in_length = at.in_length,
        .in_open = at.in_open,
        .is_run = layout->element->fixed_size,
    };
    whole->tails = arena_grow(p->arena, whole->tails, whole->tail_count, sizeof(struct tail *));
    whole->tails[whole->tail_count++] = tail;
    /* One byte more tells whether a Rest is empty. */
    shape->most = layout->number_bytes + layout->element->align - 1 + (layout->counting == COUNT_TO_END);
    if (tail->is_run && (layout->counting != COUNT_TO_END || layout->bounded))
        extend(p, 2 * (uint64_t)layout->bound * layout->element->size + layout->round);

    const struct setting elements = of_elements(p, layout->element, at);
    tail->channel->path = elements.path;
    plan_item(p, tail,
              (struct setting){tail->channel, elements.label, elements.path, .instances = 1, .is_last = true,
                               .in_small = true});
}

static const struct shape *plan(struct planner *p, const struct layout *layout, struct setting at)
{
    if (layout->most == 0 || p->whole->obstacle)
        return NULL;

    struct shape *shape = arena_alloc(p->arena, 1, sizeof *shape);
    *shape = (struct shape){.layout = layout, .label = at.label, .path = *at.path ? at.path : "/"};
    at.in_small |= is_small(layout);
    p->instances += times(at, 1);
    if (at.instances > 1 && p->instances > MOST_INSTANCES) {
        obstruct(p, shape, "small repeats give it more than 4096 parts to lay side by side");
    } else if (is_one_field_run(layout)) {
        shape->data = add_data(p, layout, 0, at);
        shape->most = layout->size;
    } else if (layout->kind == LAYOUT_STRUCT) {
        plan_struct(p, shape, at);
    } else if (layout->kind == LAYOUT_CHOICE) {
        plan_choice(p, shape, at);
    } else if (layout->kind == LAYOUT_REGION) {
        plan_region(p, shape, at);
    } else {
        (at.in_small ? plan_small_repeat : plan_tail)(p, shape, at);
    }
    shape->most += layout->align - 1;
    /* The shifters are as wide as this, and Verilator takes no number of more bytes. */
    if (!layout->fixed_size && shape->most > MOST_SPREAD_BYTES)
        obstruct(p, shape, "its parts would take more than 8192 bytes side by side");
    return shape;
}

const struct whole *whole_plan(struct arena *arena, const struct design *design, const struct layout *message)
{
    struct whole *whole = arena_alloc(arena, 1, sizeof *whole);
    struct channels *all = whole->channels = arena_alloc(arena, 1, sizeof *all);
    struct planner p = {arena, whole, 0, 0};

    *all = (struct channels){.arena = arena, .design = design};
    struct channel *channel = add_channel(all, CHANNEL_RUN, (struct part){.stem = "message"});
    all->root = channel->part;
    channel->path = design->tree->tokens[0]->path;
    whole->head = plan(&p, message, (struct setting){channel, {"", "message", NULL}, "", .is_last = true});
    if (whole->obstacle)
        return whole;

    uint64_t beat = most_of(whole->head);
    for (size_t i = 0; i < whole->tail_count; i++)
        beat = whole->tails[i]->item_bytes > beat ? whole->tails[i]->item_bytes : beat;
    whole->reach = hgum_sum(2 * beat, p.extent);
    return whole;
}
