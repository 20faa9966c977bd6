#include "cli/options/traffic.h"

#include "base/files.h"
#include "cli/options/messages.h"

#define MOST_REPEATS 1000000000

/* Stalls of a few cycles fill a pipeline, where single ones would not. */
#define STALL_BURST 3

struct conditions read_conditions(const struct args *args)
{
    const struct conditions conditions = {
        .pace = {(unsigned)args_number(args, "stall", 0, 0, 99), STALL_BURST, false},
        .seed = args_number(args, "seed", 1, 0, UINT64_MAX),
        .trace = args_text(args, "trace"),
    };

    if (conditions.trace != NULL && has_extension(conditions.trace, ".fst"))
        usage_error(args, "--trace writes VCD; name the file .vcd");
    return conditions;
}

bool traffic_load(const struct context *context, const struct design *design, hgum_wire wire,
                  struct traffic *traffic)
{
    const uint64_t repeat = args_number(context->args, "repeat", 1, 1, MOST_REPEATS);
    const uint64_t min_cycles = args_number(context->args, "min-cycles", 1, 1, MOST_REPEATS);
    const unsigned bus_bytes = outer_bus_bytes(&design->options);
    const enum capture_form form = chosen_form(context->args);
    struct messages messages;

    if (!load_messages(context, design->schema, wire, form, &messages))
        return false;
    *traffic = (struct traffic){.messages = messages.items,
                                .names = messages.names,
                                .count = messages.count,
                                .is_captured = form != CAPTURE_RAW};
    for (size_t i = 0; i < traffic->count; i++) {
        traffic->bytes += traffic->messages[i].size;
        traffic->beats += (traffic->messages[i].size + bus_bytes - 1) / bus_bytes;
    }
    if (traffic->beats == 0) {
        diag_error(context->diag, input_name(input_operand(context->args, 1)), NULL,
                   "there is no value to send");
        return false;
    }
    traffic->repeat = (min_cycles + traffic->beats - 1) / traffic->beats;
    traffic->repeat = repeat > traffic->repeat ? repeat : traffic->repeat;
    return true;
}
