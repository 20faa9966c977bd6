/* Groups the tree's segments into channels. */
#include "gen/ports/channels.h"

#include "gen/ports/beat.h"

const char *selector_word(const struct layout *choice)
{
    return choice->type->kind == TYPE_OPTIONAL ? "present" : "variant";
}

unsigned selector_bits(const struct layout *choice)
{
    return bits_for(choice->arm_count - 1);
}

bool has_plain_selectors(const struct layout *choice)
{
    for (size_t i = 0; i < choice->arm_count; i++)
        if (choice->arms[i].is_other || choice->arms[i].selector != i)
            return false;
    return true;
}

struct channel *new_channel(struct channels *all, struct part *part, enum channel_kind kind)
{
    struct channel *channel = arena_alloc(all->arena, 1, sizeof *channel);
    *channel = (struct channel){.kind = kind, .index = all->count, .part = part};
    all->list = arena_grow(all->arena, all->list, all->count, sizeof(struct channel *));
    all->list[all->count++] = channel;
    return channel;
}

struct part *new_part(struct channels *all)
{
    struct part *part = arena_alloc(all->arena, 1, sizeof *part);
    part->index = all->part_count;
    all->parts = arena_grow(all->arena, all->parts, all->part_count, sizeof(struct part *));
    return all->parts[all->part_count++] = part;
}

static struct part *add_parts(struct channels *all, const struct segment *segment, struct label label);

static void add_number(struct channels *all, struct part *part, struct label label, unsigned bits,
                       const char *meaning)
{
    part->number = meaning;
    part->number_bits = bits;
    beat_add_number(all, part->head, label);
}

static bool is_one_beat(struct arena *arena, const struct segment *body, struct label label)
{
    const struct stretch *stretch = stretches_of(arena, body, label);

    while (stretch && !has_channels(stretch->segment))
        stretch = stretch->next;
    return !stretch;
}

static void add_elements(struct channels *all, struct part *part, struct label label)
{
    const struct layout *repeat = part->container;
    const struct segment *body = part->segment->bodies[0];
    const bool in_lanes = is_one_beat(all->arena, body, label);
    const bool is_data = in_lanes && (repeat->element->fixed_size || !all->are_steps);

    if (repeat->counting == COUNT_NUMBER)
        add_number(all, part, label, bits_for(repeat->bound), "length");
    label = element_label(all->arena, label, repeat->element, is_data);
    if (in_lanes) {
        part->bodies[0] = new_part(all);
        part->bodies[0]->head = part->elements = new_channel(all, part, CHANNEL_ELEMENTS);
        beat_add_lanes(all, part->elements, label);
    } else {
        part->bodies[0] = add_parts(all, body, label);
    }
    if (has_no_count(repeat)) {
        first_channel(part->bodies[0])->list = part;
        part->end_token = part->segment->end;
    }
}

static void add_variants(struct channels *all, struct part *part, struct label label)
{
    const struct layout *choice = part->container;

    add_number(all, part, label, selector_bits(choice), selector_word(choice));
    for (size_t i = 0; i < choice->arm_count; i++)
        part->bodies[i] =
            add_parts(all, part->segment->bodies[i], arm_label(all->arena, label, &choice->arms[i]));
}

static void add_container(struct channels *all, struct part *part, const struct stretch *stretch)
{
    const struct segment *segment = part->segment = stretch->segment;
    struct label label = label_below(all->arena, stretch->label, segment->descent);

    part->container = segment->container;
    part->path = *segment->path ? segment->path : "/";
    part->stem = label.itself;
    part->doc = label.doc;
    part->body_count = segment->body_count;
    part->bodies = arena_alloc(all->arena, part->body_count, sizeof(struct part *));
    (part->container->kind == LAYOUT_CHOICE ? add_variants : add_elements)(all, part, label);
}

/* Of a message, an element or a variant. NULL if it has no bytes. */
static struct part *add_parts(struct channels *all, const struct segment *segment, struct label label)
{
    const struct stretch *stretch = stretches_of(all->arena, segment, label);
    struct part *first = NULL;

    for (struct part **link = &first; stretch; stretch = stretch->next) {
        struct part *part = *link = new_part(all);
        part->stem = part == first ? label.itself : joined(all->arena, label.itself, "tail");
        if (stretch->segment->token_count != 0 || !has_channels(stretch->segment)) {
            part->head = new_channel(all, part, CHANNEL_RUN);
            stretch = beat_add_run(all, part->head, stretch);
        }
        if (!stretch)
            break;
        add_container(all, part, stretch);
        link = &part->next;
    }
    return first;
}

static bool carries_nothing(const struct channel *channel)
{
    for (size_t i = 0; i < channel->field_count; i++)
        if (channel->fields[i].name)
            return false;
    return !channel->part->container || channel->part->container->counting == COUNT_CONSTANT;
}

/* A kernel needs the beat that starts a message or an element, even if it holds nothing. It also needs the
 * one that ends a message, since the receiver shows a bad message by holding that one back. */
static void hide_channels(struct part *part, bool starts, bool ends_message)
{
    for (; part; part = part->next, starts = false) {
        const bool is_last = ends_message && !part->next;

        if (part->head)
            part->head->is_hidden = !starts && !(is_last && !part->container) && carries_nothing(part->head);
        for (size_t i = 0; i < part->body_count; i++)
            hide_channels(part->bodies[i], part->container->kind == LAYOUT_REPEAT,
                          is_last && !has_no_count(part->container));
    }
}

/* A token inside an inner Array or Fixed speaks of that one, so only the element's own tokens will do. */
static bool speaks_of(const struct token *token, const struct segment *repeat)
{
    const struct segment *around = token->segment->parent;

    while (around->container->kind == LAYOUT_REGION)
        around = around->parent;
    return token->kind != HGUM_VECTOR && around == repeat;
}

static void find_witness(struct part *part)
{
    for (const struct part *body = part->bodies[0]; body; body = body->next) {
        const struct channel *head = body->head;

        for (size_t i = 0; head && !head->is_hidden && i < head->piece_count; i++) {
            part->witness_ends_element = speaks_of(head->pieces[i].token, part->segment);
            if (part->witness_ends_element)
                part->witness = head->pieces[i].token;
        }
        if (body->container)
            part->witness_ends_element = false;
    }
}

void find_witnesses(struct channels *channels)
{
    for (size_t i = 0; i < channels->part_count; i++) {
        struct part *part = channels->parts[i];
        if (part->container && part->container->kind == LAYOUT_REPEAT && !part->segment->vector)
            find_witness(part);
    }
}

struct channels *plain_channels(struct arena *arena, const struct design *design, bool are_steps)
{
    struct channels *channels = arena_alloc(arena, 1, sizeof *channels);

    *channels = (struct channels){.arena = arena, .design = design, .are_steps = are_steps};
    channels->root = add_parts(channels, design->tree->root, (struct label){"", "message", NULL});
    for (size_t i = 0; i < channels->count; i++) {
        channels->list[i]->path = channels->list[i]->pieces[0].token->path;
        beat_settle_lengths(arena, channels->list[i]);
    }
    hide_channels(channels->root, true, true);
    return channels;
}

const struct named_port *channel_ports(struct arena *arena, const struct channel *channel)
{
    struct named_port *ports = arena_alloc(arena, channel->field_count + 4, sizeof *ports), *next = ports;

    for (const struct field *field = channel->fields; field < channel->fields + channel->field_count; field++)
        if (field->name)
            *next++ = (struct named_port){field->name, field->bits * field->items.count};
    if (channel->count)
        *next++ = (struct named_port){channel->count, bits_for(channel->lanes)};
    if (channel->count && channel->part->last)
        *next++ = (struct named_port){channel->part->last, 1};
    if (channel->list)
        *next = (struct named_port){channel->list->end, 1};
    return ports;
}
