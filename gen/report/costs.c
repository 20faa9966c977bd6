#include "gen/report/costs.h"

#include "gen/ports/small.h"
#include "gen/report/engines.h"
#include "gen/report/ser_costs.h"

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

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static uint64_t most_cycles(const struct design *design, const struct segment *first);

/* The deserializer looks for a Rest's end again after each element. */
static uint64_t most_element_cycles(const struct design *design, const struct segment *segment)
{
    return most_cycles(design, segment->bodies[0]) +
           (segment->container->counting == COUNT_TO_END ? des_idle_cycles(design, segment) : 0);
}

/* Of a container that is fixed-size or lies in a small value, after its start. */
static uint64_t most_content_cycles(const struct design *design, const struct segment *segment)
{
    const struct layout *container = segment->container;
    uint64_t cycles = des_idles_if_empty(design->des, segment);

    if (container->kind != LAYOUT_REPEAT) {
        for (size_t i = 0; i < segment->body_count; i++)
            cycles = larger(cycles, most_cycles(design, segment->bodies[i]));
        return cycles;
    }

    const uint64_t count = container->counting == COUNT_CONSTANT ? container->bound : small_lanes(container);
    if (segment->vector != NULL)
        return (count + segment->vector->lanes - 1) / segment->vector->lanes;
    return larger(cycles, count * most_element_cycles(design, segment));
}

/* For a value that is fixed-size or small, in the slower of des and ser. */
static uint64_t most_cycles(const struct design *design, const struct segment *first)
{
    uint64_t cycles = 0;

    for (const struct segment *segment = first; segment != NULL; segment = segment->next) {
        cycles += segment->token_count + (segment->end != NULL);
        if (segment->container != NULL)
            cycles += larger(des_idle_cycles(design, segment), ser_idle_cycles(design, segment, false)) +
                      most_content_cycles(design, segment);
    }
    return cycles;
}

static double element_cycles(const struct design *design, const struct segment *segment)
{
    return segment->vector != NULL ? 1.0 / segment->vector->lanes
                                   : (double)most_cycles(design, segment->bodies[0]);
}

bool has_fixed_size_elements(const struct segment *segment)
{
    return segment->container->kind == LAYOUT_REPEAT && segment->container->element->fixed_size;
}

double bus_share(const struct design *design, const struct segment *segment)
{
    const double share = (double)segment->container->element->size / element_cycles(design, segment) /
                         design->options.bus_bytes;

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
        json_object_set_new(cost, "element_cycles", json_real(element_cycles(design, segment)));
        json_object_set_new(cost, "bus_share", json_real(bus_share(design, segment)));
    } else if (segment->container->kind == LAYOUT_REPEAT && is_small(segment->container->element)) {
        json_object_set_new(cost, "most_element_cycles",
                            json_integer((json_int_t)most_element_cycles(design, segment)));
    }
    return cost;
}
