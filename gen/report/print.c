#include "gen/report/print.h"

#include <string.h>

#include "gen/report/engines.h"
#include "gen/report/table.h"

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text != NULL ? text : "";
}

static long long number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

/* Empty where there is no such number. */
static void real_cell(struct table *table, const json_t *number, int decimals, double scale, const char *unit)
{
    if (json_is_number(number))
        cell(table, "%.*f%s", decimals, scale * json_number_value(number), unit);
    else
        cells(table, "");
}

/* A table of one or more rows for each item, unless there are none. */
static void print_section(struct arena *arena, const char *title, const char *alignments,
                          const char *headings, const json_t *items,
                          void (*add_rows)(struct table *, const json_t *, size_t))
{
    struct table table = {.arena = arena, .alignments = alignments};

    if (json_array_size(items) == 0)
        return;
    printf("\n%s\n", title);
    cells(&table, headings);
    for (size_t i = 0; i < json_array_size(items); i++)
        add_rows(&table, items, i);
    table_print(&table);
}

static void add_node(struct table *table, const json_t *nodes, size_t index)
{
    const json_t *node = json_array_get(nodes, index);

    cell(table, "%*s%s", 2 * (int)number_at(node, "depth"), "", text_at(node, "path"));
    cell(table, "%s", text_at(node, "type"));
    real_cell(table, json_object_get(node, "bytes"), 0, 1, "");
}

static void add_part(struct table *table, const json_t *part)
{
    const long long at = number_at(part, "at");
    const char *holds = text_at(part, "holds");

    cell(table, "%lld:%lld", at + number_at(part, "bytes") - 1, at);
    if (strcmp(holds, "field") == 0)
        cell(table, "%s", text_at(part, "path"));
    else
        cell(table, "%s of %s", holds, text_at(part, "path"));
}

static void add_token(struct table *table, const json_t *tokens, size_t index)
{
    const json_t *token = json_array_get(tokens, index);
    const json_t *parts = json_object_get(token, "parts");

    cell(table, "%lld", number_at(token, "tag"));
    cell(table, "%s", text_at(token, "name"));
    if (strcmp(text_at(token, "kind"), "vector") == 0)
        cell(table, "vector of %lld", number_at(token, "lanes"));
    else
        cell(table, "%s", text_at(token, "kind"));
    if (json_array_size(parts) == 0)
        cells(table, "|");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        if (i != 0)
            cells(table, "||");
        add_part(table, json_array_get(parts, i));
    }
}

/* "name=value" for each column that is not zero. */
static const char *columns_text(struct arena *arena, json_t *columns)
{
    const char *text = "";
    const char *name;
    json_t *value;

    json_object_foreach(columns, name, value)
    {
        if (json_integer_value(value) != 0)
            text = arena_printf(arena, "%s%s%s=%lld", text, *text != '\0' ? " " : "", name,
                                json_integer_value(value));
    }
    return text;
}

static void add_entry(struct table *table, const json_t *entries, size_t index)
{
    const json_t *entry = json_array_get(entries, index);

    cell(table, "%zu", index);
    cell(table, "%s", text_at(entry, "role"));
    cell(table, "%s", text_at(entry, "path"));
    cell(table, "%s", columns_text(table->arena, json_object_get(entry, "columns")));
}

static void print_rom(struct arena *arena, const char *owner, const json_t *rom)
{
    const json_t *entries = json_object_get(rom, "entries");
    const char *constants = columns_text(arena, json_object_get(rom, "constants"));

    print_section(arena,
                  arena_printf(arena, "%s's ROM: %zu by %lld bits, with a stack %lld deep", owner,
                               json_array_size(entries), number_at(rom, "entry_bits"),
                               number_at(rom, "levels")),
                  "rlll", "Entry|Role|Path|Columns that are not zero", entries, add_entry);
    if (*constants != '\0')
        printf("  In every entry, and so not stored: %s\n", constants);
}

/* A framed engine is of no use with one wire. */
static bool is_shown(const json_t *report, const struct engine_use *use)
{
    return !use->framed || !json_is_true(json_object_get(report, "one_wire"));
}

static void add_cost(struct table *table, const json_t *report, const json_t *cost)
{
    const long long most = number_at(cost, "most_element_cycles");

    cell(table, "%s", text_at(cost, "path"));
    for (const struct engine_use *use = engine_uses; use < engine_uses + ENGINE_USE_COUNT; use++)
        if (is_shown(report, use))
            cell(table, "%lld%s%s", number_at(json_object_get(cost, "idle"), use->name),
                 number_at(json_object_get(cost, "if_empty"), use->name) != 0 ? " + 1 if empty" : "",
                 number_at(json_object_get(cost, "per_frame"), use->name) != 0 ? " + 1 a frame" : "");
    if (most != 0)
        cell(table, "up to %lld", most);
    else
        real_cell(table, json_object_get(cost, "element_cycles"), 2, 1, "");
    real_cell(table, json_object_get(cost, "bus_share"), 0, 100, "%");
}

static void print_costs(struct arena *arena, const json_t *report)
{
    const bool one_wire = json_is_true(json_object_get(report, "one_wire"));
    const json_t *costs = json_object_get(report, "costs");
    struct table table = {.arena = arena, .alignments = one_wire ? "lllrr" : "lllllrr"};

    if (json_array_size(costs) == 0)
        return;
    puts("\nThe most cycles that a container takes in an engine, beyond one for each token");
    cells(&table, one_wire ? "Container|des|ser" : "Container|" ENGINE_USE_NAMES);
    cells(&table, "Cycles an element|Of the bus's rate, if long");
    for (size_t i = 0; i < json_array_size(costs); i++)
        if (json_is_true(json_object_get(json_array_get(costs, i), "in_engine")))
            add_cost(&table, report, json_array_get(costs, i));
    table_print(&table);
}

static void add_rate(struct table *table, const json_t *group, const char *name)
{
    const json_t *figures = json_object_get(group, name);

    if (figures == NULL)
        return;
    cell(table, "%s", name);
    real_cell(table, json_object_get(figures, "cycles_per_message"), 1, 1, "");
    real_cell(table, json_object_get(figures, "bus_share"), 0, 100, "%");
}

static void print_samples(struct arena *arena, const json_t *report, const json_t *samples)
{
    const json_t *ports = json_object_get(samples, "ports");
    const bool has_engine = json_is_true(json_object_get(report, "has_engine"));
    const double messages = (double)(number_at(samples, "messages") * number_at(samples, "repeat"));
    struct table table = {.arena = arena, .alignments = "lrr"};

    printf("\nYour samples, back to back: a message is %.1f beats on the bus",
           (double)number_at(samples, "beats") / messages);
    if (ports != NULL)
        printf(", %.1f on the ports",
               (double)number_at(json_object_get(ports, "receiver"), "port_beats") / messages);
    if (has_engine)
        printf(", and %.1f tokens in an engine", (double)number_at(samples, "tokens") / messages);
    putchar('\n');
    if (number_at(samples, "refused") != 0)
        printf("Refused: %lld of the %lld. They count in these means, though a sender only aborts them.\n",
               number_at(samples, "refused"), number_at(samples, "messages"));
    cells(&table, "Module|Cycles a message|Of the bus's rate");
    add_rate(&table, ports, "receiver");
    add_rate(&table, ports, "sender");
    for (const struct engine_use *use = engine_uses; use < engine_uses + ENGINE_USE_COUNT; use++)
        if (has_engine && is_shown(report, use))
            add_rate(&table, json_object_get(samples, "engines"), use->name);
    table_print(&table);
}

static void add_advice(struct table *table, const json_t *advice, size_t index)
{
    cell(table, "%s", text_at(json_array_get(advice, index), "path"));
    cell(table, "%s", text_at(json_array_get(advice, index), "text"));
}

static void add_measurement(struct table *table, const json_t *rows, size_t index)
{
    const json_t *row = json_array_get(rows, index);
    const json_t *seeds = json_object_get(row, "seeds_mhz");
    const char *note = text_at(row, "note");

    for (size_t i = 0; i < json_array_size(seeds); i++)
        note = arena_printf(table->arena, "%s%s%.1f", note,
                            i != 0 ? ", " : "seeds: ", json_real_value(json_array_get(seeds, i)));
    cell(table, "%s", text_at(row, "target"));
    cell(table, "%s", text_at(row, "module"));
    cell(table, "%lld", number_at(row, "logic"));
    cell(table, "%lld", number_at(row, "flip_flops"));
    cell(table, "%lld", number_at(row, "ram_bits"));
    real_cell(table, json_object_get(row, "mhz"), 1, 1, "");
    cell(table, "%s", note);
}

static void add_net(struct table *table, const json_t *nets, size_t index)
{
    const json_t *net = json_array_get(nets, index);

    real_cell(table, json_object_get(net, "ns"), 2, 1, "");
    cell(table, "%s", text_at(net, "net"));
    if (index + 1 == json_array_size(nets)) {
        cells(table, "");
        cell(table, "into %s", text_at(net, "to"));
    }
}

static void print_synthesis(struct arena *arena, const json_t *rows)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);

        print_section(arena,
                      arena_printf(arena, "Critical path of %s on %s, with seed %lld", text_at(row, "module"),
                                   text_at(row, "target"), number_at(row, "median_seed")),
                      "rl", "ns|Net", json_object_get(row, "critical_path"), add_net);
    }
    print_section(arena, "Area and clock rate", "llrrrrl",
                  "Target|Module|LUTs|Flip-flops|Block RAM bits|MHz|", rows, add_measurement);
}

static void add_way(struct table *table, const json_t *parts, size_t index)
{
    const json_t *part = json_array_get(parts, index);

    cell(table, "%s", text_at(part, "path"));
    cell(table, "%s", text_at(part, "takes"));
    cell(table, "%s", text_at(part, "valid"));
    cell(table, "%s", text_at(part, "not_small"));
}

static void print_whole(struct arena *arena, const json_t *whole)
{
    print_section(arena, "With --whole", "llll", "Path|Takes|Comes with|Has its own beats, since",
                  json_object_get(whole, "parts"), add_way);
    if (json_object_get(whole, "obstacle"))
        printf("  The message needs the engine for %s\n", text_at(whole, "obstacle"));
}

static void print_engines(struct arena *arena, const json_t *report)
{
    const json_t *roms = json_object_get(report, "roms");
    const bool has_engine = json_is_true(json_object_get(report, "has_engine"));

    /* Without --whole, the kernel may be one that takes tokens. */
    if (has_engine || json_object_size(json_object_get(report, "whole")) == 0)
        print_section(arena, "Tokens", "rllrl", "Tag|Name|Kind|Bytes|Hold", json_object_get(report, "tokens"),
                      add_token);
    if (!has_engine) {
        puts("\nThe receiver and the sender have no engine, and so no ROM.");
        return;
    }
    print_rom(arena, "Deserializer", json_object_get(roms, "des"));
    print_rom(arena, "Serializer", json_object_get(roms, "ser"));
    print_costs(arena, report);
}

void report_print(struct arena *arena, const json_t *report)
{
    const json_t *samples = json_object_get(report, "samples");

    printf("Fingerprint %s; %lld-byte bus; %s tokens of %lld bytes\n", text_at(report, "fingerprint"),
           number_at(report, "bus_bytes"), text_at(report, "token_style"), number_at(report, "token_bytes"));
    if (samples != NULL)
        print_samples(arena, report, samples);
    else
        puts("\nFor the cycles that your messages take, give a file of sample values after the schema.");
    print_section(arena, "What would raise the rate", "ll", "Path|Advice", json_object_get(report, "advice"),
                  add_advice);
    print_whole(arena, json_object_get(report, "whole"));
    print_section(arena, "Tree", "llr", "Path|Type|Bytes", json_object_get(report, "tree"), add_node);
    print_engines(arena, report);
    print_synthesis(arena, json_object_get(report, "synth"));
}
