#include "gen/ports/beat.h"

#include <inttypes.h>

#include "gen/ports/lengths.h"

static struct items moved(struct items items, uint64_t bits)
{
    items.offset += bits;
    return items;
}

static struct items repeated(struct arena *arena, struct items items, size_t times,
                             const struct layout *layout)
{
    struct repeat *repeat = arena_alloc(arena, 1, sizeof *repeat);

    *repeat = (struct repeat){times, 8 * layout->size, items.repeat};
    /* Rows with nothing between them are one long row. */
    if (items.repeat && items.repeat->stride == times * repeat->stride) {
        repeat->count *= items.repeat->count;
        repeat->outer = items.repeat->outer;
    }
    return (struct items){items.offset, items.count * times, repeat};
}

static void add_field(struct arena *arena, struct channel *channel, struct items items, struct field field)
{
    field.span = channel->span_count - 1;
    field.items = items;
    field.is_signed = field.is_signed && !items.repeat;
    channel->fields = arena_grow(arena, channel->fields, channel->field_count, sizeof field);
    channel->fields[channel->field_count++] = field;
}

/* `field` starts at bit `shift` of the number that `layout` describes. */
static void add_bits(struct arena *arena, struct channel *channel, struct items items,
                     const struct layout *layout, uint64_t shift, struct field field)
{
    if (layout->big_endian && layout->size > 1) {
        field.swapped_bytes = layout->size;
        field.shift = shift;
    } else {
        items = moved(items, shift);
    }
    if (field.bits != 0)
        add_field(arena, channel, items, field);
}

static struct field padding(uint64_t bits)
{
    return (struct field){.role = FIELD_PADDING, .bits = bits};
}

static const char *scalar_meaning(struct arena *arena, const struct type *type)
{
    if (type->kind == TYPE_BOOL)
        return "bool";
    if (type->kind == TYPE_ENUM)
        return arena_printf(arena, "enum %s", comment_text(arena, type->name ? type->name : type->place));
    if (type->kind == TYPE_TEXT)
        return type->size == 1 ? "a character" : "text, from the lowest byte up";
    const char *letter = type->kind == TYPE_INT ? "i" : type->kind == TYPE_FLOAT ? "f" : "u";
    return arena_printf(arena, "%s%" PRIu64, letter, 8 * type->size);
}

static struct field scalar(struct arena *arena, const struct type *type, struct label label)
{
    if (type->kind == TYPE_PAD)
        return padding(8 * type->size);
    if (type->kind == TYPE_CONST)
        return (struct field){.role = FIELD_CONST, .type = type, .bits = 8 * type->size};
    return (struct field){
        .name = label.itself,
        .doc = label.doc,
        .meaning = scalar_meaning(arena, type),
        .type = type,
        .bits = type->kind == TYPE_BOOL ? 1 : 8 * type->size,
        .is_signed = type->kind == TYPE_INT || type->is_signed,
    };
}

static void add_scalar(struct arena *arena, struct channel *channel, struct items items,
                       const struct layout *layout, struct label label)
{
    const struct field field = scalar(arena, layout->type, label);

    add_bits(arena, channel, items, layout, 0, field);
    add_bits(arena, channel, items, layout, field.bits, padding(8 * layout->size - field.bits));
}

static void add_bit_fields(struct arena *arena, struct channel *channel, struct items items,
                           const struct layout *layout, struct label label)
{
    uint64_t used = 0;

    for (const struct layout_field *bits = layout->fields; bits < layout->fields + layout->field_count;
         bits++) {
        const struct member *member = bits->member;
        const struct field field = {
            .name = member_label(arena, label, member).itself,
            .doc = member->doc || bits != layout->fields ? member->doc : label.doc,
            .meaning = arena_printf(arena, "%s%u", member->is_signed ? "i" : "u", member->bits),
            .type = layout->type,
            .bits = member->bits,
            .is_signed = member->is_signed,
        };
        add_bits(arena, channel, items, layout, bits->offset, field);
        used += member->bits;
    }
    add_bits(arena, channel, items, layout, layout->big_endian ? 0 : used, padding(8 * layout->size - used));
}

static void add_fields(struct arena *arena, struct channel *channel, struct items items,
                       const struct layout *layout, struct label label)
{
    uint64_t end = 0;

    if (layout->kind == LAYOUT_REPEAT)
        add_fields(arena, channel, repeated(arena, items, layout->bound, layout->element), layout->element,
                   label);
    else if (layout->kind == LAYOUT_BITS)
        add_bit_fields(arena, channel, items, layout, label);
    else if (layout->kind == LAYOUT_LEAF)
        add_scalar(arena, channel, items, layout, label);
    for (size_t i = 0; layout->kind == LAYOUT_STRUCT && i < layout->field_count; i++) {
        const struct layout_field *field = &layout->fields[i];
        if (field->offset > end)
            add_field(arena, channel, moved(items, 8 * end), padding(8 * (field->offset - end)));
        add_fields(arena, channel, moved(items, 8 * field->offset), field->layout,
                   label_below(arena, label, &(struct descent){NULL, field->member, i == 0}));
        end = field->offset + field->layout->size;
    }
}

static bool is_region(const struct segment *segment)
{
    return segment->container && segment->container->kind == LAYOUT_REGION;
}

/* Returns the link after the last. */
static const struct stretch **link_stretches(struct arena *arena, const struct stretch **link,
                                             const struct segment *segment, struct label label)
{
    for (; segment; segment = segment->next) {
        struct stretch *stretch = arena_alloc(arena, 1, sizeof *stretch);
        *stretch = (struct stretch){segment, label, NULL};
        if (segment->token_count != 0 || (segment->container && !is_region(segment))) {
            *link = stretch;
            link = &stretch->next;
        }
        if (is_region(segment))
            link =
                link_stretches(arena, link, segment->bodies[0], label_below(arena, label, segment->descent));
    }
    return link;
}

const struct stretch *stretches_of(struct arena *arena, const struct segment *first, struct label label)
{
    const struct stretch *stretches = NULL;

    link_stretches(arena, &stretches, first, label);
    return stretches;
}

bool has_channels(const struct segment *segment)
{
    return segment->container && !is_region(segment) &&
           !(segment->container->fixed_size && segment->container->size <= SMALL_BYTES);
}

static void add_piece(struct channels *all, struct channel *channel, struct piece piece)
{
    if (channel->piece_count != 0) {
        const struct piece *before = &channel->pieces[channel->piece_count - 1];
        piece.offset = before->offset + before->bytes;
    }
    channel->pieces = arena_grow(all->arena, channel->pieces, channel->piece_count, sizeof piece);
    channel->pieces[channel->piece_count++] = piece;
    if (all->most_pieces < channel->piece_count)
        all->most_pieces = channel->piece_count;
}

static void add_vectors(struct channels *all, struct channel *channel, const struct token *vector,
                        uint32_t left)
{
    while (left != 0) {
        const uint32_t elements = left < vector->lanes ? left : vector->lanes;
        left -= elements;
        add_piece(
            all, channel,
            (struct piece){vector, .bytes = elements * vector->bytes, .elements = elements, .final = !left});
    }
}

/* The tree has a container for every Fixed that is wider than a token, so the tokens of one that is a field
 * here are spelt out. */
static void add_tokens(struct channels *all, struct channel *channel, const struct segment *segment)
{
    for (size_t i = 0; i < segment->token_count; i++) {
        const struct token *token = segment->tokens[i];
        const bool shows_number = token->kind == HGUM_START && !has_no_count(segment->container);
        add_piece(all, channel,
                  (struct piece){token, .bytes = token->bytes +
                                                 (shows_number ? segment->container->number_bytes : 0)});
    }
    if (!segment->container || is_region(segment) || has_channels(segment))
        return;
    if (segment->vector)
        add_vectors(all, channel, segment->vector, segment->container->bound);
    for (uint32_t i = 0; !segment->vector && i < segment->container->bound; i++)
        for (const struct segment *body = segment->bodies[0]; body; body = body->next)
            add_tokens(all, channel, body);
}

/* Adds bytes to the beat, and returns their place. In an elements channel, even one lane counts as a row. */
static struct items append(struct channels *all, struct channel *channel, uint64_t bytes)
{
    static const struct repeat one_lane = {.count = 1};

    if (channel->span_count == 0 ||
        channel->spans[channel->span_count - 1].bytes >= all->design->options.tokens.token_bytes) {
        channel->spans = arena_grow(all->arena, channel->spans, channel->span_count, sizeof *channel->spans);
        channel->spans[channel->span_count++] = (struct beat_span){channel->bytes, 0};
    }

    struct beat_span *span = &channel->spans[channel->span_count - 1];
    const struct items items = {8 * span->bytes, 1, channel->lanes == 1 ? &one_lane : NULL};
    span->bytes += bytes;
    channel->bytes += bytes;
    return items;
}

static void append_field(struct channels *all, struct channel *channel, const struct layout *layout,
                         struct label label)
{
    add_fields(all->arena, channel, append(all, channel, layout->size), layout, label);
}

static void append_number(struct channels *all, struct channel *channel, const struct segment *segment,
                          struct field field)
{
    const struct layout *container = segment->container;

    field.role = FIELD_NUMBER;
    field.type = container->type;
    field.segment = segment;
    field.swapped_bytes = container->big_endian ? container->number_bytes : 0;
    add_field(all->arena, channel, append(all, channel, container->number_bytes), field);
}

const struct stretch *beat_add_run(struct channels *all, struct channel *channel,
                                   const struct stretch *stretch)
{
    for (; stretch; stretch = stretch->next) {
        const struct segment *segment = stretch->segment;
        const struct label inner = label_below(all->arena, stretch->label, segment->descent);

        add_tokens(all, channel, segment);
        for (const struct leaf *leaf = segment->leaves; leaf < segment->leaves + segment->leaf_count; leaf++)
            append_field(all, channel, leaf->layout, label_below(all->arena, stretch->label, leaf->descent));
        if (has_channels(segment))
            break;
        if (segment->container && !is_region(segment))
            append_field(all, channel, segment->container, inner);
        else if (segment->container && segment->container->number_bytes != 0)
            append_number(all, channel, segment,
                          (struct field){.name = joined(all->arena, inner.itself, "bytes"),
                                         .meaning = "of a Sized's contents",
                                         .bits = bits_for(segment->container->bound)});
    }
    return stretch;
}

void beat_add_number(struct channels *all, struct channel *channel, struct label label)
{
    const struct part *part = channel->part;

    append_number(all, channel, part->segment, (struct field){.bits = part->number_bits, .doc = part->doc});
    for (size_t i = 0; i < part->container->arm_count; i++) {
        const struct layout_arm *arm = &part->container->arms[i];
        if (!arm->is_other)
            continue;

        const struct member *first = arm->body->fields[0].member;
        struct field field =
            scalar(all->arena, first->type,
                   member_label(all->arena, member_label(all->arena, label, arm->member), first));
        field.role = FIELD_OTHER;
        field.meaning =
            arena_printf(all->arena, "%s: the selector, which counts for variant %zu", field.meaning, i);
        add_field(all->arena, channel, (struct items){.count = 1}, field);
    }
}

void beat_add_lanes(struct channels *all, struct channel *channel, struct label label)
{
    const struct segment *segment = channel->part->segment;
    const struct layout *element = segment->container->element;

    channel->is_vector = segment->vector != NULL;
    channel->lanes = segment->vector ? segment->vector->lanes : 1;
    if (!segment->vector) {
        beat_add_run(all, channel, stretches_of(all->arena, segment->bodies[0], label));
        return;
    }

    const struct items row = append(all, channel, channel->lanes * element->size);
    add_fields(all->arena, channel, repeated(all->arena, row, channel->lanes, element), element, label);
    add_piece(all, channel, (struct piece){.token = segment->vector, .bytes = (uint32_t)channel->bytes});
}

void beat_add_span(struct arena *arena, struct channel *channel, const struct layout *layout, size_t lanes,
                   struct label label)
{
    const struct items lone = {.count = 1};
    const uint64_t bytes = layout->size * (lanes ? lanes : 1);

    channel->spans = arena_grow(arena, channel->spans, channel->span_count, sizeof *channel->spans);
    channel->spans[channel->span_count++] = (struct beat_span){channel->bytes, bytes};
    channel->bytes += bytes;
    add_fields(arena, channel, lanes ? repeated(arena, lone, lanes, layout) : lone, layout, label);
}

void beat_settle_lengths(struct arena *arena, struct channel *channel)
{
    for (size_t i = channel->field_count; i-- != 0;) {
        struct field *field = &channel->fields[i];
        if (field->role == FIELD_NUMBER && is_region(field->segment) &&
            has_known_length(arena, channel, field))
            field->name = NULL;
    }
}
