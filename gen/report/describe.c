#include "gen/report/describe.h"

#include <inttypes.h>

#include "gen/report/advice.h"
#include "gen/report/costs.h"
#include "gen/report/whole.h"
#include "hgum_wire.h"

struct description {
    struct arena *arena;
    const struct design *design;
    const struct fork *fork; /* that the typed ports have, or NULL */
    json_t *tree, *tokens, *costs, *advice;
};

static const char *type_text(struct arena *arena, const struct type *type)
{
    static const char *const words[] = {
        [TYPE_BOOL] = "bool",       [TYPE_ENUM] = "Enum",         [TYPE_BITS] = "Bits",
        [TYPE_STRUCT] = "Struct",   [TYPE_ARRAY] = "Array",       [TYPE_LIST] = "List",
        [TYPE_STRING] = "string",   [TYPE_OPTIONAL] = "Optional", [TYPE_UNION] = "Union",
        [TYPE_TEXT] = "Text",       [TYPE_PAD] = "Pad",           [TYPE_CONST] = "Const",
        [TYPE_REST] = "Rest",       [TYPE_SIZED] = "Sized",       [TYPE_OPEN] = "Open",
        [TYPE_ALIGNED] = "Aligned",
    };

    if (type->kind == TYPE_FIXED)
        return arena_printf(arena, "Fixed of %" PRIu32, type->length);
    if (type->kind == TYPE_UINT && (type->size > 16 || (type->size & (type->size - 1)) != 0))
        return arena_printf(arena, "Bytes %" PRIu64, type->size);
    if (type->kind == TYPE_UINT || type->kind == TYPE_INT || type->kind == TYPE_FLOAT) {
        const char *letter = type->kind == TYPE_UINT ? "u" : type->kind == TYPE_INT ? "i" : "f";

        return arena_printf(arena, "%s%" PRIu64, letter, 8 * type->size);
    }
    return type->bounded ? arena_printf(arena, "%s, max %" PRIu32, words[type->kind], type->max)
                         : words[type->kind];
}

static void add_node(const struct description *d, const char *path, const struct layout *layout,
                     unsigned depth)
{
    json_t *bytes = layout->fixed_size ? json_integer((json_int_t)layout->size) : json_null();

    json_array_append_new(d->tree, json_pack("{ss si ss so}", "path", path, "depth", depth, "type",
                                             type_text(d->arena, layout->type), "bytes", bytes));
}

static json_t *token_part(const char *path, const char *holds, uint64_t at, uint64_t bytes)
{
    return json_pack("{ss ss sI sI}", "path", path, "holds", holds, "at", (json_int_t)at, "bytes",
                     (json_int_t)bytes);
}

/* The leaves that lie in a token, from `*cursor` on. A run's tokens come in order and share the cursor. */
static json_t *run_parts(const struct segment *run, uint64_t offset, uint64_t bytes, size_t *cursor)
{
    const uint64_t end = offset + bytes;
    json_t *parts = json_array();

    while (bytes != 0 && *cursor < run->leaf_count && run->leaves[*cursor].offset < end) {
        const struct leaf *leaf = &run->leaves[*cursor];
        const uint64_t leaf_end = leaf->offset + leaf->layout->size;
        const uint64_t from = leaf->offset > offset ? leaf->offset : offset;
        const uint64_t size = (leaf_end < end ? leaf_end : end) - from;

        json_array_append_new(parts, token_part(leaf->path, size == leaf->layout->size ? "field" : "piece",
                                                from - offset, size));
        if (leaf_end > end)
            break;
        ++*cursor;
    }
    return parts;
}

static void add_token(const struct description *d, const struct token *token, json_t *parts)
{
    json_array_append_new(d->tokens, json_pack("{sI ss ss ss si so}", "tag", (json_int_t)token->tag, "name",
                                               token->name, "kind", token_kind_name(token->kind), "path",
                                               token->path, "lanes", token->lanes, "parts", parts));
}

/* Among field tokens, a constant count is shown too. */
static unsigned shown_bytes(const struct layout *container)
{
    return container->counting == COUNT_CONSTANT ? HGUM_COUNT_BYTES : container->number_bytes;
}

static void add_run_tokens(const struct description *d, const struct segment *segment)
{
    size_t cursor = 0;

    for (size_t i = 0; i < segment->token_count; i++) {
        const struct token *token = segment->tokens[i];
        json_t *parts = run_parts(segment, token->offset, token->bytes, &cursor);

        if (token->kind == HGUM_START && !has_no_count(segment->container))
            json_array_append_new(parts,
                                  token_part(container_path(segment),
                                             segment->container->kind == LAYOUT_CHOICE ? "selector" : "count",
                                             token->bytes, shown_bytes(segment->container)));
        add_token(d, token, parts);
    }
}

static void add_cost(const struct description *d, const struct segment *segment, bool is_walked)
{
    json_t *cost = container_cost(d->design, segment);

    json_object_set_new(cost, "in_engine", json_boolean(is_walked));
    json_array_append_new(d->costs, cost);
    advise_on_container(d->advice, d->design, segment, is_walked);
}

/* `is_walked`: the typed ports pass these through an engine. */
static void add_segments(const struct description *d, const struct segment *first, unsigned depth,
                         bool is_walked)
{
    for (const struct segment *segment = first; segment != NULL; segment = segment->next) {
        for (size_t i = 0; i < segment->leaf_count; i++)
            add_node(d, segment->leaves[i].path, segment->leaves[i].layout, depth);
        add_run_tokens(d, segment);
        if (segment->container == NULL)
            continue;
        add_node(d, container_path(segment), segment->container, depth);
        add_cost(d, segment, is_walked);
        if (segment->vector != NULL) {
            size_t cursor = 0;

            add_token(d, segment->vector, run_parts(segment->bodies[0], 0, segment->vector->bytes, &cursor));
        }
        const bool forks = d->fork && segment->container == d->fork->choice;
        for (size_t i = 0; i < segment->body_count; i++)
            add_segments(d, segment->bodies[i], depth + 1, forks ? d->fork->is_walked[i] : is_walked);
        if (segment->end != NULL)
            add_token(d, segment->end, json_array());
    }
}

/* Every entry's columns but those that are zero throughout. */
static json_t *describe_rom(const struct rom *rom)
{
    json_t *entries = json_array();
    json_t *constants = json_object();

    for (size_t i = 0; i < rom->count; i++)
        json_array_append_new(entries, json_pack("{ss ss? s{}}", "role", rom->notes[i].role, "path",
                                                 rom->notes[i].path, "columns"));
    for (size_t c = 0; c < rom->format->column_count; c++) {
        const struct rom_column *column = &rom->format->columns[c];
        const bool varies = rom_column_bits(rom, column) != 0;

        if (!varies && column->read(rom->entries, 0) != 0)
            json_object_set_new(constants, column->name, json_integer(column->read(rom->entries, 0)));
        for (size_t i = 0; varies && i < rom->count; i++)
            json_object_set_new(json_object_get(json_array_get(entries, i), "columns"), column->name,
                                json_integer(column->read(rom->entries, i)));
    }
    return json_pack("{si si so so}", "entry_bits", rom_stored_bits(rom), "levels", rom->levels, "constants",
                     constants, "entries", entries);
}

json_t *describe_design(struct arena *arena, const struct design *design, json_t *samples)
{
    const struct design_options *options = &design->options;
    const struct ways ways = find_ways(arena, design);
    const bool has_engine = needs_engine(design, ways);
    const struct description d = {arena,        design,       options->whole ? ways.fork : NULL,
                                  json_array(), json_array(), json_array(),
                                  json_array()};

    advise_on_message(d.advice, design, ways, samples);
    add_segments(&d, design->tree->root, 0, has_engine);
    return json_pack("{ss ss si si ss so so s{so so} so so so sb sb so*}", "message",
                     design->schema->message_name, "fingerprint",
                     arena_printf(arena, "0x%08" PRIx32, design->schema->fingerprint), "bus_bytes",
                     options->bus_bytes, "token_bytes", options->tokens.token_bytes, "token_style",
                     options->tokens.field_tokens ? "field" : "wide", "tree", d.tree, "tokens", d.tokens,
                     "roms", "des", describe_rom(design->des), "ser", describe_rom(design->ser), "costs",
                     d.costs, "advice", d.advice, "whole", describe_whole(arena, design, ways), "one_wire",
                     design->schema->one_wire, "has_engine", has_engine, "samples", samples);
}
