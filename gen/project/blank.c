#include "gen/project/blank.h"

#include <stdlib.h>
#include <string.h>

#include "hgum_tokenizer.h"
#include "idl/value/order.h"
#include "idl/value/random.h"

/* MAX_MESSAGE of the host. */
#define MOST_BYTES ((size_t)16 << 20)

/* The tokens of one tag. */
struct sighting {
    uint64_t count; /* a vector token counts for each of its elements */
    const uint8_t *first;
};

static void *copy_of(struct arena *arena, const uint8_t *bytes, size_t size)
{
    return memcpy(arena_alloc(arena, size + 1, 1), bytes ? bytes : (const uint8_t *)"", size);
}

static void sight_tokens(struct arena *arena, const struct design *design, struct blank *blank)
{
    const hgum_rom rom = design_c_rom(design);
    hgum_tokenizer tokenizer;
    hgum_token token;

    blank->by_tag = arena_alloc(arena, (size_t)1 << design->tree->tag_bits, sizeof *blank->by_tag);
    hgum_tokenizer_init(&tokenizer, &rom, HGUM_PREFIX);
    hgum_tokenizer_feed(&tokenizer, blank->bytes.data, blank->bytes.size, true);
    while (hgum_tokenizer_next(&tokenizer, &token)) {
        struct sighting *sighting = &blank->by_tag[token.tag];
        sighting->count += token.kind == HGUM_VECTOR ? token.count : 1;
        if (!sighting->first)
            sighting->first = copy_of(arena, token.data, token.size);
    }
}

const struct blank *blank_of(struct arena *arena, const struct design *design, struct diag *diag)
{
    const struct schema *schema = design->schema;
    struct writing writing = {.arena = arena, .wire = HGUM_PREFIX, .most_bytes = MOST_BYTES};
    struct blank *blank = arena_alloc(arena, 1, sizeof *blank);

    random_write(&writing, schema->layout, &(struct random_value){.budget = 0});
    blank->bytes = (struct bytes){copy_of(arena, writing.out.data, writing.out.size), writing.out.size};
    free(writing.out.data);
    if (writing.fault_count == 0) {
        sight_tokens(arena, design, blank);
        return blank;
    }
    if (writing.faults->code == HGUM_E_NO_SPACE)
        diag_error(diag, schema->path, schema->message_name,
                   "even a blank message is above the %zu MiB that a new project's host holds",
                   MOST_BYTES >> 20);
    else
        diag_error(diag, schema->path, schema->message_name,
                   "no first message that hgum tried fits its lengths");
    return NULL;
}

static uint64_t count_of(const struct blank *blank, const struct token *token)
{
    return blank->by_tag[token->tag].count;
}

bool blank_uses(const struct blank *blank, const struct channel *channel)
{
    if (channel->source)
        return blank_uses(blank, channel->source);
    /* Ports with no engine have no tokens. Their blank message is its head alone. */
    if (channel->piece_count == 0)
        return false;
    return count_of(blank, channel->pieces[0].token) != 0 ||
           (channel->list && count_of(blank, channel->list->end_token) != 0);
}

static const struct token *start_of(const struct segment *segment)
{
    return segment->tokens[segment->token_count - 1];
}

/* As on the wire. */
static uint64_t number_of(const struct blank *blank, const struct segment *segment)
{
    const struct token *start = start_of(segment);

    return wire_number(segment->container, blank->by_tag[start->tag].first + start->bytes);
}

uint64_t blank_number(const struct blank *blank, const struct channel *channel, const struct field *field)
{
    const struct segment *segment = field->segment ? field->segment : channel->part->segment;

    /* The ports of --whole have no segment, and a project has them only if their numbers are 0. */
    if (!segment || count_of(blank, start_of(segment)) == 0)
        return 0;

    const struct layout *container = segment->container;
    const uint64_t number = number_of(blank, segment);
    if (field->role == FIELD_OTHER)
        return number;
    if (container->kind == LAYOUT_CHOICE)
        return (uint64_t)(layout_arm(container, (uint32_t)number) - container->arms);
    return number - container->nul - (uint64_t)container->plus;
}

uint64_t blank_elements(const struct blank *blank, const struct part *part)
{
    const struct layout *repeat = part->container;

    if (repeat->counting == COUNT_CONSTANT)
        return repeat->bound;
    /* A project has the ports of --whole only if their blank message has no other elements. */
    if (!part->segment)
        return 0;

    const struct channel *first = first_channel(part->bodies[0]);
    const uint64_t starts = count_of(blank, start_of(part->segment));
    const struct token *token = first->pieces[0].token;
    uint64_t in_beat = 0;

    /* A Fixed that is a field repeats its tokens within a beat. */
    for (const struct piece *piece = first->pieces; piece < first->pieces + first->piece_count; piece++)
        in_beat += piece->token != token ? 0 : piece->elements != 0 ? piece->elements : 1;
    return starts == 0 || in_beat == 0 ? 0 : count_of(blank, token) / starts / in_beat;
}

static bool is_least(const struct blank *blank, const struct part *part)
{
    const struct layout *container = part->container;

    if (!container || container->counting == COUNT_CONSTANT || count_of(blank, start_of(part->segment)) == 0)
        return true;
    if (container->kind == LAYOUT_REPEAT)
        return blank_elements(blank, part) == 0;

    const struct layout_arm *arm = layout_arm(container, (uint32_t)number_of(blank, part->segment));
    return arm == container->arms && !arm->is_other;
}

bool blank_is_least(const struct blank *blank, const struct channels *channels)
{
    for (size_t i = 0; i < channels->part_count; i++)
        if (!is_least(blank, channels->parts[i]))
            return false;
    return true;
}
