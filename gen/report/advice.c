#include "gen/report/advice.h"

#include <inttypes.h>

#include "gen/report/costs.h"

/* The share of the bus's rate below which a container or the samples get advice. */
#define GOOD_SHARE 0.97

/* Lanes multiply the area, so they are advised only where they can win much. */
#define LANES_SHARE 0.6

/* Narrower tokens are advised where they add at most this share of cycles. */
#define NARROWING_COST 0.25
#define NARROWEST_ADVISED 8

static void advise(json_t *advice, const char *path, json_t *text)
{
    json_array_append_new(advice, json_pack("{ss so}", "path", path, "text", text));
}

static double figure(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* Of the slower direction, between a host and a kernel. */
static double sampled_share(const json_t *samples)
{
    const json_t *ports = json_object_get(samples, "ports"), *engines = json_object_get(samples, "engines");
    const double in =
        figure(ports ? json_object_get(ports, "receiver") : json_object_get(engines, "des"), "bus_share");
    const double out =
        figure(ports ? json_object_get(ports, "sender") : json_object_get(engines, "ser"), "bus_share");

    return in < out ? in : out;
}

/* An element that is a Union of Sizeds: its length lies in its variants, where a tail cannot look for it. */
static bool hides_length_in_variants(const struct shape *shape)
{
    const struct layout *element = shape->kind == SHAPE_TAIL ? shape->layout->element : NULL;

    return element && shape->tail->element && element->kind == LAYOUT_CHOICE && element->has_length;
}

static void advise_on_whole(json_t *advice, const struct design *design, struct ways ways, bool is_slow)
{
    const struct whole *plan = ways.plan;

    if (design->options.whole && plan->obstacle && hides_length_in_variants(plan->obstacle_at))
        advise(advice, plan->obstacle_at->path,
               json_string(
                   "as a struct of a type and a Sized Rest of bytes, in place of the Union, each element "
                   "would show its size, as the pipeline needs"));
    if (design->options.whole || is_one_field_run(design->schema->layout))
        return;
    if (!plan->obstacle && (is_slow || has_beat_to_join(design->schema)))
        advise(advice, "/",
               json_string("--whole would pass the message with no engine, at up to one a cycle"));
    else if (ways.fork)
        advise(advice, "/",
               json_string("--whole would pass some variants with no engine, at up to one a cycle"));
    else if (is_slow)
        advise(advice, plan->obstacle_at->path,
               json_sprintf("--whole would still need the engine, and be no faster: %s", plan->obstacle));
}

/* Cutting the tokens to a width adds at most one for each such width of the bytes. */
static void advise_on_token_bytes(json_t *advice, const struct design *design, const json_t *samples)
{
    const double filled = figure(samples, "bytes") / figure(samples, "tokens");
    unsigned width = NARROWEST_ADVISED;

    while (filled / width > NARROWING_COST)
        width *= 2;
    if (width < design->options.tokens.token_bytes)
        advise(advice, "/",
               json_sprintf("a token holds %.1f of its %u bytes, on average; --token-bytes %u would make the "
                            "engines smaller, for few more cycles",
                            filled, design->options.tokens.token_bytes, width));
}

static void advise_on_options(json_t *advice, const struct design *design, struct ways ways,
                              const json_t *samples)
{
    const double share = samples ? sampled_share(samples) : 1;
    unsigned lanes = 2;

    if (samples && share >= GOOD_SHARE)
        return;
    advise_on_whole(advice, design, ways, share < GOOD_SHARE);
    if (share >= LANES_SHARE || !needs_engine(design, ways))
        return;
    while (lanes < MOST_LANES && lanes * share < 1)
        lanes++;
    advise(advice, "/",
           json_sprintf(
               "an engine takes one token a cycle; --lanes %u would run that many side by side, if your "
               "kernel keeps nothing between messages",
               lanes));
    advise_on_token_bytes(advice, design, samples);
}

void advise_on_message(json_t *advice, const struct design *design, struct ways ways, const json_t *samples)
{
    const struct layout *message = design->schema->layout;
    const unsigned bus_bytes = design->options.bus_bytes;

    if (design->options.tokens.field_tokens)
        advise(advice, "/",
               json_string("field tokens move one field a cycle; wide tokens, the default, move a run"));
    else
        advise_on_options(advice, design, ways, samples);
    if (message->fixed_size && 2 * message->size <= bus_bytes)
        advise(advice, "/",
               json_sprintf("a message takes a whole beat for %" PRIu64
                            " of its %u bytes; an Array of them would "
                            "share beats",
                            message->size, bus_bytes));
}

void advise_on_container(json_t *advice, const struct design *design, const struct segment *segment,
                         bool is_walked)
{
    const struct design_options *options = &design->options;
    const bool is_list = segment->container->counting == COUNT_FRAMES;

    /* The pipeline takes a small container at once, and an element that fills a token in one cycle too. */
    if (!is_walked && (is_small(segment->container) || segment->vector == NULL))
        return;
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
