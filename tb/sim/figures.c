#include "tb/sim/figures.h"

#include <inttypes.h>

#include "tb/statistics.h"

struct traffic as_written(const struct traffic *traffic, const struct monitor *bus)
{
    struct traffic written = *traffic;

    written.bytes = bus->bytes / traffic->repeat;
    written.beats = bus->beats / traffic->repeat;
    return written;
}

json_t *loop_rate(const struct traffic *traffic, const struct monitor *in, const struct monitor *out)
{
    const uint64_t cycles = out->latest_move - in->first_move + 1;
    const double passes = (double)traffic->repeat / (double)cycles;

    return json_pack("{s:I, s:f, s:f, s:f, s:I, s:I}", "cycles", (json_int_t)cycles, "cycles_per_message",
                     1 / (passes * (double)traffic->count), "bytes_per_cycle",
                     (double)traffic->bytes * passes, "bus_share", (double)traffic->beats * passes,
                     "first_latency", (json_int_t)(out->first_offer - in->first_move), "message_latency",
                     (json_int_t)(out->first_end - in->first_move));
}

json_t *loop_totals(const struct loop_plan *plan, size_t refused, size_t tokens)
{
    const struct traffic *traffic = &plan->traffic;
    const json_int_t repeat = (json_int_t)traffic->repeat;

    return json_pack("{s:I, s:I, s:i, s:b, s:I, s:I, s:I, s:I}", "messages", (json_int_t)traffic->count,
                     "repeat", repeat, "bus_bytes", (int)outer_bus_bytes(&plan->design->options), "one_wire",
                     plan->design->schema->one_wire, "bytes", (json_int_t)traffic->bytes * repeat, "beats",
                     (json_int_t)traffic->beats * repeat, "tokens", (json_int_t)tokens * repeat, "refused",
                     (json_int_t)refused);
}

static void print_row(const char *name, const char *note, const json_t *figures)
{
    printf("%-10s %-6s %10lld %14.2f %11.1f%% %9lld\n", name, note, json_count(figures, "cycles"),
           json_real_value(json_object_get(figures, "bytes_per_cycle")),
           100 * json_real_value(json_object_get(figures, "bus_share")),
           json_count(figures, "first_latency"));
}

static void print_group(const json_t *figures, const char *group, const char *note)
{
    const char *name;
    json_t *row;

    json_object_foreach(json_object_get(figures, group), name, row)
    {
        if (is_worth_printing(figures, name))
            print_row(name, note, row);
    }
}

void loop_print(const json_t *figures)
{
    const uint64_t refused = (uint64_t)(json_count(figures, "refused") * json_count(figures, "repeat"));
    const uint64_t messages =
        (uint64_t)(json_count(figures, "messages") * json_count(figures, "repeat")) - refused;

    printf("%" PRIu64 " message%s came back unchanged", messages, messages == 1 ? "" : "s");
    if (refused != 0)
        printf(", and %" PRIu64 " bad %s refused", refused, refused == 1 ? "one was" : "ones were");
    printf(": %lld bytes in %lld beats of %lld\n\n", json_count(figures, "bytes"),
           json_count(figures, "beats"), json_count(figures, "bus_bytes"));
    printf("%-17s %10s %14s %12s %9s\n", "", "cycles", "bytes a cycle", "of bus rate", "latency");
    print_group(figures, "ports", "alone");
    print_row("loop", "", json_object_get(figures, "loop"));
    print_group(figures, "engines", json_count(figures, "lanes") != 0 ? "paired" : "alone");
    putchar('\n');
    statistics_print(stdout, figures);
}
