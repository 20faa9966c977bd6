#include "cli/design/options.h"
#include "cli/listen/listen.h"
#include "cli/sim/batch.h"
#include "cli/sim/kernel_plan.h"
#include "cli/sim/loop.h"

static const struct option_spec options[] = {
    {.name = "stall",
     .value = "PERCENT",
     .help = "hold back the input, and the output, for this share of the time"},
    {.name = "seed", .value = "N", .help = "for stalls and registers' first values (default: 1)"},
    {.name = "repeat", .value = "N", .help = "send the values N times"},
    {.name = "min-cycles", .value = "N", .help = "repeat them until they fill N beats"},
    {.name = "trace", .value = "FILE", .help = "write a VCD waveform"},
    {.name = "json", .help = "print the figures as JSON"},
    {0},
};

static bool simulate(const struct context *context)
{
    if (listen_is_given(context->args))
        return simulate_listening(context);
    return kernel_is_given(context->args) ? simulate_batch(context) : simulate_loop(context);
}

static enum exit_status run(const struct context *context)
{
    return simulate(context) ? EXIT_OK : EXIT_BAD_INPUT;
}

const struct command command_sim = {
    .name = "sim",
    .operands = "SCHEMA [VALUES]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "run JSON values through the generated C and RTL, or your kernel, in Verilator",
    .example =
        "hgum sim order.json orders.jsonl --bus-bytes 64 --stall 30 --trace orders.vcd\n"
        "hgum sim request.json requests.jsonl --reply reply.json --kernel kernel.sv --top kernel\n"
        "hgum sim request.json --reply reply.json --kernel kernel.sv --top kernel --listen unix:socket",
    .options = {schema_options, token_options, engine_options, options, kernel_options, listen_options},
    .run = run,
};
