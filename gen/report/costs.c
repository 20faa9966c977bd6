#include "gen/report/costs.h"

#include <inttypes.h>

#include "gen/report/engines.h"
#include "gen/report/ser_costs.h"

/* The share of the bus's rate below which a container gets advice. */
#define GOOD_SHARE 0.97

/* The deserializer's stages between its walk and its counters of lengths and of odd gaps. */
#define MEASURE_WAIT 2

const char *container_path(const struct segment *segment)
{
    return segment->path[0] != '\0' ? segment->path : "/";
}

/* The deserializer's cycles without a token, from its ROM. Padding that it skips, and a Rest's elements, may
 * add to them. */
static unsigned des_idle_cycles(const struct design *design, const struct segment *segment)
{
    const struct rom *rom = design->des;
    const hgum_entry *entries = rom->entries;
    unsigned cycles = 0;

    for (size_t i = 0; i < rom->count; i++) {
        const hgum_entry *entry = &entries[i];
        const struct token *token = rom->notes[i].token;
        const bool waits = entry->measures != 0 || (entry->pads != 0 && design->tree->odd_count > 0);
        const unsigned choosing = entry->map != 0 ? 2 : entry->variants != 0 && !des_fetches_late(rom);

        if (rom->notes[i].segment == segment)
            cycles += 1 + waits * MEASURE_WAIT;
        else if (token != NULL && token->segment == segment)
            cycles += choosing + (entry->pads != 0) + waits * MEASURE_WAIT;
    }
    return cycles;
}

/* A late fetch gives a variant with no contents a step of its own. */
static bool fetches_vacancy(const struct rom *rom, const struct segment *segment)
{
    const hgum_entry *entries = rom->entries;
    bool has_table = false, has_vacancy = false;

    for (size_t i = 0; i < rom->count; i++)
        if (rom->notes[i].token != NULL && rom->notes[i].token->segment == segment)
            has_table |= entries[i].variants != 0 && entries[i].map == 0;
    for (size_t i = 0; i < segment->body_count; i++)
        has_vacancy |= segment->bodies[i] == NULL;
    return has_table && has_vacancy;
}

/* Any other takes a container's first element while it reads the count, in vain if there is none. */
static bool des_idles_if_empty(const struct rom *rom, const struct segment *segment)
{
    const struct layout *container = segment->container;
    const bool is_optional = segment->body_count == 2 && segment->bodies[0] == NULL;

    if (des_fetches_late(rom))
        return fetches_vacancy(rom, segment);
    return segment->vector == NULL &&
           (container->kind == LAYOUT_REPEAT ? container->counting != COUNT_CONSTANT : is_optional);
}

static double element_cycles(const struct segment *segment);

/* For fixed-size data, whose only containers are Fixed, in the slower engine. */
static double fixed_size_cycles(const struct segment *first)
{
    double cycles = 0;

    for (const struct segment *segment = first; segment != NULL; segment = segment->next) {
        cycles += (double)segment->token_count + (segment->end != NULL);
        if (segment->vector != NULL) {
            const uint32_t tokens = (segment->container->bound - 1) / segment->vector->lanes + 1;

            cycles += tokens;
        } else if (segment->container != NULL) {
            cycles += (segment->token_count == 0) + segment->container->bound * element_cycles(segment);
        }
    }
    return cycles;
}

static double element_cycles(const struct segment *segment)
{
    return segment->vector != NULL ? 1.0 / segment->vector->lanes : fixed_size_cycles(segment->bodies[0]);
}

static bool has_fixed_size_elements(const struct segment *segment)
{
    return segment->container->kind == LAYOUT_REPEAT && segment->container->element->fixed_size;
}

/* The share of the bus's rate that a long container of fixed-size elements keeps. */
static double bus_share(const struct design *design, const struct segment *segment)
{
    const double share =
        (double)segment->container->element->size / element_cycles(segment) / design->options.bus_bytes;

    return share < 1 ? share : 1;
}

json_t *container_cost(const struct design *design, const struct segment *segment)
{
    json_t *idle = json_object();
    json_t *per_frame = json_object();
    json_t *if_empty = json_object();
    json_t *cost = json_pack("{ss so so so}", "path", container_path(segment), "idle", idle, "per_frame",
                             per_frame, "if_empty", if_empty);

    for (const struct engine_use *use = engine_uses; use < engine_uses + ENGINE_USE_COUNT; use++) {
        json_object_set_new(idle, use->name,
                            json_integer(use->engine == ENGINE_DES
                                             ? des_idle_cycles(design, segment)
                                             : ser_idle_cycles(design, segment, use->framed)));
        json_object_set_new(
            if_empty, use->name,
            json_integer(use->engine == ENGINE_DES && des_idles_if_empty(design->des, segment)));
        json_object_set_new(per_frame, use->name,
                            json_integer(use->framed && segment->container->counting == COUNT_FRAMES));
    }
    if (has_fixed_size_elements(segment)) {
        json_object_set_new(cost, "element_cycles", json_real(element_cycles(segment)));
        json_object_set_new(cost, "bus_share", json_real(bus_share(design, segment)));
    }
    return cost;
}

static void advise(json_t *advice, const char *path, json_t *text)
{
    json_array_append_new(advice, json_pack("{ss so}", "path", path, "text", text));
}

void advise_on_message(json_t *advice, const struct design *design)
{
    const struct layout *message = design->schema->layout;
    const unsigned bus_bytes = design->options.bus_bytes;

    if (design->options.tokens.field_tokens)
        advise(advice, "/",
               json_string("field tokens move one field a cycle; wide tokens, the default, move a run"));
    if (message->fixed_size && 2 * message->size <= bus_bytes)
        advise(advice, "/",
               json_sprintf("a message takes a whole beat for %" PRIu64
                            " of its %u bytes; an Array of them would "
                            "share beats",
                            message->size, bus_bytes));
}

void advise_on_container(json_t *advice, const struct design *design, const struct segment *segment)
{
    const struct design_options *options = &design->options;
    const bool is_list = segment->container->counting == COUNT_FRAMES;

    if (has_fixed_size_elements(segment) && !options->tokens.field_tokens &&
        options->tokens.token_bytes < 2 * options->bus_bytes && bus_share(design, segment) < GOOD_SHARE)
        advise(advice, container_path(segment),
               json_sprintf("%" PRIu64
                            "-byte elements keep %.0f%% of the bus's rate; --token-bytes %u would raise it",
                            segment->container->element->size, 100 * bus_share(design, segment),
                            2 * options->bus_bytes));
    if (is_list && !has_fixed_size_elements(segment))
        advise(advice, container_path(segment),
               json_string(
                   "on framed, each element is a frame; if the sender knows the count, an Array needs none"));
    else if (is_list && segment->parent != NULL)
        advise(
            advice, container_path(segment),
            json_string(
                "each List costs an end token, and on framed two headers; if they are short, use an Array"));
}
