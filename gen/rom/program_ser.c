/* The serializer's program. It has an entry for each token but a List's end, which the element's first entry
 * takes. What ends with a token is done in that token's cycle, as far as one entry can: see ser_route.c. */
#include <stdlib.h>

#include "gen/rom/ser_numbers.h"
#include "gen/rom/ser_route.h"
#include "hgum_wire.h"
#include "idl/value/read.h"

/* That the column `slack` holds. */
#define MOST_SLACK 3

static struct flow *add_sequence(struct program *p, const struct segment *first, struct flow *flow,
                                 struct scope scope);

/* `number_bytes` follow the token's own, except on suffix. */
static struct step *token_step(struct program *p, const struct token *token, unsigned number_bytes,
                               struct flow *flow, struct scope scope)
{
    struct step *step = routed_step(p, token->bytes + number_bytes, flow, scope);

    step->ser.kind = (uint8_t)token->kind;
    step->ser.suffix_bytes = p->schema->one_wire ? 0 : (uint16_t)token->bytes;
    return step_prepend_token(p, step, token);
}

static struct step *silent_step(struct program *p, uint32_t least_bytes, struct flow *flow,
                                struct scope scope, const char *path, const char *role)
{
    struct step *step = routed_step(p, least_bytes, flow, scope);

    step->ser.bytes = 0;
    step->ser.silent = true;
    return step_prepend(p, step, path, role);
}

/* Zeros up to a multiple of `align` from `origin`, and with `nul` at least one. An entry writes a token's
 * worth at most. */
static struct flow *add_padding(struct program *p, unsigned align, bool nul, struct origin *origin,
                                const char *path, struct flow *flow, struct scope scope)
{
    struct ser_tables *tables = &p->rom->ser;

    if (align == 1 && !nul)
        return flow;
    for (unsigned left = (align - 1) / p->tree->options.token_bytes + 1; left > 0; left--) {
        const bool has_nul = nul && left == 1;
        struct step *step = silent_step(p, has_nul, flow, scope, path, "padding");
        step->ser.pads = true;
        step->ser.nul = has_nul;
        step->ser.align_mask = align - 1;
        step->ser.origin = align > 1 ? (uint8_t)origin->index : 0;
        flow = flow_to(p, step);
    }
    if (align > 1) {
        origin->is_used = true;
        raise_to(&tables->origins, origin->index + 1);
        widen(&tables->align_bits, align - 1);
    }
    tables->end_padding += flow_may_end(flow) ? align - 1 : 0;
    p->rom->grain = 1;
    return flow;
}

/* What follows an Array's, Fixed's or variant's contents: any tagged end token, and on suffix its trailer. */
static struct flow *add_close(struct program *p, struct flow trailer, struct flow *after, struct scope scope)
{
    const struct segment *segment = trailer.segment;

    trailer.kind = FLOW_TRAILER;
    trailer.then = after;
    trailer.scope = scope;
    if (!p->schema->one_wire && segment->container->number_bytes > 0)
        after = flow_new(p, trailer);
    return segment->end != NULL ? flow_to(p, token_step(p, segment->end, 0, after, scope)) : after;
}

/* The step that starts a container: its start token's; else that of the record before it, or a silent one.
 * `*tokens` is how many of the segment's tokens are still to add. */
static struct step *add_start(struct program *p, const struct segment *segment, struct flow *flow,
                              struct scope scope, size_t *tokens)
{
    const struct layout *container = segment->container;

    if (*tokens == 0)
        return silent_step(p, 0, flow, scope, segment->path, "open");
    return token_step(p, segment->tokens[--*tokens], has_no_count(container) ? 0 : container->number_bytes,
                      flow, scope);
}

static struct step *add_choice(struct program *p, const struct segment *segment, struct flow *after,
                               struct scope scope, size_t *tokens)
{
    struct step **variants = arena_alloc(p->arena, segment->body_count, sizeof(struct step *));
    bool *has_steps = arena_alloc(p->arena, segment->body_count, sizeof *has_steps);
    struct flow *vacant = after;
    size_t count = 0;

    for (size_t i = segment->body_count; i-- > 0;) {
        struct flow *close =
            add_close(p, (struct flow){.segment = segment, .selector = (uint8_t)i}, after, scope);
        struct flow *body = add_sequence(p, segment->bodies[i], close, scope);
        has_steps[i] = body != close || segment->end != NULL;
        variants[i] = has_steps[i] ? flow_step(p, body) : NULL;
        count += has_steps[i];
        vacant = has_steps[i] ? vacant : close;
    }

    /* The start itself closes a variant that has no entry. */
    struct step *start =
        add_start(p, segment, count < segment->body_count ? vacant : flow_to(p, NULL), scope, tokens);

    take_selector(p, start, segment, has_steps);
    if (count > 1)
        step_add_table(p, start, count);
    for (size_t i = 0, place = 0; i < segment->body_count; i++)
        if (has_steps[i])
            *(count > 1 ? &start->variants[place++] : &start->child) = variants[i];
    return start;
}

/* An entry names its elements' size by a place among the schema's, which takes fewer bits to decode. */
static uint8_t size_slot(struct ser_tables *tables, unsigned size)
{
    unsigned slot = 0;

    while (slot < tables->size_count && tables->sizes[slot] != size)
        slot++;
    if (slot == tables->size_count)
        tables->sizes[tables->size_count++] = size;
    return (uint8_t)slot;
}

static struct step *add_vector(struct program *p, const struct segment *segment, struct flow *flow,
                               struct scope scope)
{
    const struct layout *container = segment->container;
    struct step *step = token_step(p, segment->vector, 0, flow, scope);

    step->ser.bytes = step->ser.suffix_bytes = 0;
    step->ser.size_slot = size_slot(&p->rom->ser, segment->vector->bytes);
    if (container->counting != COUNT_TO_END || container->bounded)
        widen(&p->rom->vector_bits, container->bound + container->nul);
    return step;
}

static void take_literal(struct step *step, uint32_t count)
{
    step->ser.constant = true;
    step->ser.literal = count;
}

/* Elements that come as their own tokens. Returns the entry that leads to the first of them. */
static struct step *add_loop(struct program *p, const struct segment *segment, uint32_t level,
                             struct flow *close, struct scope scope)
{
    scope.levels++;
    scope.loops |= scope.lengths == 0 ? level : 0;

    struct flow *again = flow_new(p, (struct flow){.kind = FLOW_ELEMENT, .then = close, .mask = level});
    return flow_step(p, add_sequence(p, segment->bodies[0], again, scope));
}

static struct step *add_first_padding(struct program *p, const struct segment *segment, struct step *element,
                                      struct scope scope)
{
    return add_padding(p, segment->element_align, false, scope.origin, segment->path, flow_to(p, element),
                       scope)
        ->step;
}

/* An Array, a string or a Fixed. */
static struct step *add_counted(struct program *p, const struct segment *segment, struct flow *after,
                                struct scope scope, size_t *tokens)
{
    const struct layout *container = segment->container;
    const bool fixed = container->counting == COUNT_CONSTANT;
    const uint32_t level = segment->vector == NULL ? program_use_level(p, scope.levels, segment) : 0;
    struct origin elements = {scope.origins, false};
    struct scope inner = scope;
    struct flow *close = add_close(p, (struct flow){.segment = segment, .mask = level}, after, scope);

    inner.origins += container->round > 1;
    close = add_padding(p, container->round, container->nul, &elements, segment->path, close, scope);

    struct step *element =
        level != 0 ? add_loop(p, segment, level, close, inner) : add_vector(p, segment, close, inner);
    struct step *first = add_first_padding(p, segment, element, inner);

    if (fixed && level == 0) {
        take_literal(element, container->bound);
        return start_token(segment) != NULL ? add_start(p, segment, flow_to(p, first), scope, tokens) : first;
    }

    struct step *start = add_start(p, segment, fixed ? flow_to(p, first) : close, scope, tokens);
    struct step *before_element = first == element ? start : first;

    start->child = first;
    start->ser.opens = level;
    start->ser.tallies = level == 0;
    start->ser.marks = elements.is_used ? 1U << elements.index : 0;
    before_element->child = element;
    before_element->ser.repeats_at = level;
    if (fixed) {
        take_literal(start, container->bound);
        start->ser.first_index = container->bound > 1 ? 2 : 1;
    } else {
        take_count(p, start, segment);
        start->ser.counted = true;
        start->ser.nul = container->nul;
    }
    return start;
}

static void make_head(struct program *p, struct step *step, const struct segment *list, struct flow *after)
{
    step->ser.head = true;
    step->ser.gathers = list->container->counting == COUNT_FRAMES && list->container->element->fixed_size;
    route_exit(p, step, after, !p->schema->one_wire);
}

/* A List or a Rest. Its elements need counting only for a bound, or for suffix's trailer. */
static struct step *add_uncounted(struct program *p, const struct segment *segment, struct flow *after,
                                  struct scope scope, size_t *tokens)
{
    const struct layout *container = segment->container;
    const bool counts = container->bounded || !p->schema->one_wire;
    const uint32_t level =
        counts && segment->vector == NULL ? program_use_level(p, scope.levels, segment) : 0;
    struct step *again = step_new(p);
    struct scope inner = scope;

    inner.levels += level != 0;
    inner.lists += container->counting == COUNT_FRAMES;

    struct step *element = segment->vector != NULL
                               ? add_vector(p, segment, flow_to(p, again), inner)
                               : flow_step(p, add_sequence(p, segment->bodies[0], flow_to(p, again), inner));
    again->stands_for = element;
    element->ser.list = segment->vector != NULL;
    element->ser.heads = level;
    element->ser.capped = container->bounded;
    make_head(p, element, segment, after);

    /* An empty Rest has no padding. */
    struct step *first = add_first_padding(p, segment, element, inner);
    if (first != element)
        make_head(p, first, segment, after);

    struct step *start = add_start(p, segment, flow_to(p, first), scope, tokens);
    start->ser.opens = level;
    start->ser.tallies = counts && segment->vector != NULL;
    if (container->bounded)
        take_literal(start, container->bound);
    return start;
}

static struct step *add_sized(struct program *p, const struct segment *segment, struct flow *after,
                              struct scope scope, size_t *tokens)
{
    struct ser_tables *tables = &p->rom->ser;
    const struct layout *sized = segment->container;
    struct scope inner = scope;

    inner.lengths++;
    inner.length_may_end = scope.lengths > 0 ? scope.length_may_end : flow_may_end(after);

    struct flow *seal = flow_new(
        p, (struct flow){FLOW_SEAL, after, .mask = 1U << scope.lengths, .segment = segment, .scope = inner});
    struct step *body = flow_step(p, add_sequence(p, segment->bodies[0], seal, inner));
    struct step *start = add_start(p, segment, flow_to(p, body), scope, tokens);

    take_count(p, start, segment);
    start->ser.measures = seal->mask;
    start->ser.plus = (uint32_t)sized->plus;
    raise_to(&tables->lengths, inner.lengths);
    raise_to(&tables->length_bits[scope.lengths],
             bits_for(largest_number(sized) + (uint64_t)llabs((long long)sized->plus)));
    return start;
}

/* An Open needs no entry, and an Aligned only if padding inside it depends on the message. */
static struct flow *add_region(struct program *p, const struct segment *segment, struct flow *after,
                               struct scope scope, size_t *tokens)
{
    struct origin origin = {scope.origins, false};
    struct scope inner = scope;

    if (segment->container->is_origin) {
        inner.origin = &origin;
        inner.origins++;
    }

    struct flow *body = add_sequence(p, segment->bodies[0], after, inner);
    if (!origin.is_used)
        return body;

    struct step *start = add_start(p, segment, body, scope, tokens);
    start->ser.marks = 1U << origin.index;
    return flow_to(p, start);
}

static struct flow *add_container(struct program *p, const struct segment *segment, struct flow *after,
                                  struct scope scope, size_t *tokens)
{
    const struct layout *container = segment->container;

    if (container->kind == LAYOUT_CHOICE)
        return flow_to(p, add_choice(p, segment, after, scope, tokens));
    if (container->kind == LAYOUT_REPEAT)
        return flow_to(
            p, (has_no_count(container) ? add_uncounted : add_counted)(p, segment, after, scope, tokens));
    if (container->number_bytes > 0)
        return flow_to(p, add_sized(p, segment, after, scope, tokens));
    return add_region(p, segment, after, scope, tokens);
}

static struct flow *add_sequence(struct program *p, const struct segment *first, struct flow *flow,
                                 struct scope scope)
{
    for (const struct segment *segment = first != NULL ? last_segment(first) : NULL; segment != NULL;
         segment = segment->previous) {
        size_t tokens = segment->token_count;

        if (segment->container != NULL)
            flow = add_container(p, segment, flow, scope, &tokens);
        while (tokens > 0)
            flow = flow_to(p, token_step(p, segment->tokens[--tokens], 0, flow, scope));
        flow = add_padding(p, segment->align, false, scope.origin,
                           segment->leaf_count > 0 ? segment->leaves->path : segment->path, flow, scope);
    }
    return flow;
}

static unsigned widest_trailer(const struct program *p)
{
    unsigned widest = 0;

    for (size_t i = 0; i < p->step_count; i++) {
        const struct ser_entry *entry = &p->steps[i]->ser;

        raise_to(&widest, entry->trailer_bytes);
        raise_to(&widest, entry->head ? HGUM_COUNT_BYTES + entry->exit_enclosed * HGUM_SELECTOR_BYTES : 0);
    }
    return widest;
}

/* Whether a short message may end with a trailer after this step. A List of elements with tokens of their own
 * makes a message so long that a cycle is not worth the logic. */
static bool may_leave_last_trailer(const struct step *step)
{
    return (step->next == NULL && (step->ser.trailer_bytes > 0 || step->ser.yields)) ||
           (step->ser.list && step->exit == NULL);
}

/* Says where trailers can go: see hgum_ser_trailer.sv. None can share a piece with another message's bytes.
 */
static void make_room_for_trailers(const struct program *p, const struct step *first)
{
    struct ser_tables *tables = &p->rom->ser;
    const unsigned widest = tables->trailer_bytes = widest_trailer(p);

    for (size_t i = 0; i < p->step_count; i++) {
        struct ser_entry *entry = &p->steps[i]->ser;
        const unsigned spare = p->tree->options.token_bytes - entry->suffix_bytes;

        if (entry->kind == HGUM_VECTOR || (p->steps[i] == first && entry->suffix_bytes > 0))
            continue;
        entry->room = (uint8_t)(spare < widest ? spare : widest);
        entry->yields = spare < widest && spare <= MOST_SLACK && entry->suffix_bytes >= widest;
        entry->slack = entry->yields ? (uint8_t)spare : 0;
    }
    for (size_t i = 0; i < p->step_count && first->ser.room < widest; i++)
        tables->appends |= may_leave_last_trailer(p->steps[i]);
}

/* An abort with no byte in hand sends one of all ones. Could a reader take that for a whole message? */
static bool lone_byte_is_whole(const struct program *p)
{
    const struct layout *message = p->schema->layout;
    uint8_t lone = UINT8_MAX;
    struct reading reading = {.arena = p->arena, .wire = HGUM_PREFIX, .in = {&lone, 1}};

    if (message->fixed_size)
        return message->size == 1;
    return !message->runs_to_end && value_read(&reading, message);
}

/* The largest power of two that divides every token's bytes on every wire. */
static unsigned token_grain(const struct tree *tree)
{
    unsigned all = tree->options.token_bytes;

    for (size_t i = 0; i < tree->token_count; i++) {
        const struct token *token = tree->tokens[i];
        all |= token->bytes;
        if (token->kind == HGUM_START)
            all |= token->segment->container->number_bytes;
    }
    return all & -all;
}

void build_ser_program(struct program *program)
{
    const struct scope outside = {.origin = &(struct origin){0}};

    program->rom->grain = token_grain(program->tree);

    struct step *first = add_sequence(program, program->tree->root, flow_to(program, NULL), outside)->step;

    if (!program->schema->one_wire)
        make_room_for_trailers(program, first);
    for (struct step *step = lone_byte_is_whole(program) ? first : NULL; step != NULL; step = step->next) {
        step->ser.may_end = true;
        if (step->ser.bytes > 0 || step->ser.kind == HGUM_VECTOR)
            break;
    }
}

void fill_ser_entries(const struct program *program)
{
    struct ser_entry *entries = program->rom->entries;

    for (size_t i = 0; i < program->step_count; i++) {
        const struct step *step = program->steps[i];
        struct ser_entry *entry = &entries[step->addr];
        *entry = step->ser;
        entry->first = step->addr == 0;
        entry->next = step_addr(step->next);
        entry->child = step_child_addr(step);
        entry->exit = step_addr(step->exit);
    }
}
