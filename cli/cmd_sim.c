#include "cli/options/design.h"
#include "cli/options/kernel.h"
#include "cli/options/listen.h"
#include "cli/options/messages.h"
#include "cli/options/traffic.h"
#include "idl/json/print.h"
#include "tb/kernel/lanes.h"
#include "tb/sim/batch.h"
#include "tb/sim/lanes_loop.h"
#include "tb/sim/loop.h"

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

static bool run_kernel(const struct context *context)
{
    struct kernel_plan plan;
    struct traffic traffic;

    if (!kernel_plan_load(context, &plan) || !traffic_load(context, plan.request, plan.wire_in, &traffic))
        return false;
    const uint64_t requests = traffic.count * traffic.repeat;
    const uint64_t replies = takes_any_replies(context->args)
                                 ? BATCH_ANY_REPLIES
                                 : args_number(context->args, "replies", requests, 0, BATCH_ANY_REPLIES - 1);

    /* No total tells how the replies fall among the requests. */
    lanes_copy_kernel(context->arena, &plan, args_text(context->args, "replies") == NULL);
    return simulate_batch(context->arena, &plan, &traffic, replies, context->diag);
}

static bool run_loop(const struct context *context)
{
    struct loop_plan plan = {.conditions = read_conditions(context->args)};

    plan.design = load_design(context);
    if (plan.design == NULL || !traffic_load(context, plan.design, HGUM_PREFIX, &plan.traffic))
        return false;
    json_t *figures =
        (plan.design->options.lanes != 0 ? lanes_loop_run : loop_run)(context->arena, &plan, context->diag);
    if (figures == NULL)
        return false;
    if (args_flag(context->args, "json"))
        puts(json_text(context->arena, figures));
    else
        loop_print(figures);
    json_decref(figures);
    return true;
}

static bool simulate(const struct context *context)
{
    if (listen_is_given(context->args))
        return simulate_listening(context);
    return kernel_is_given(context->args) ? run_kernel(context) : run_loop(context);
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
    .summary = "run messages through the generated C and RTL, or your kernel, in Verilator",
    .example =
        "hgum sim order.json orders.jsonl --bus-bytes 64 --stall 30 --trace orders.vcd\n"
        "hgum sim feed.json feed.pcap --pcap --udp\n"
        "hgum sim request.json requests.jsonl --reply reply.json --kernel kernel.sv --top kernel\n"
        "hgum sim request.json --reply reply.json --kernel kernel.sv --top kernel --listen unix:socket",
    .options = {schema_options, token_options, engine_options, lanes_options, capture_options, options,
                board_options, kernel_options, listen_options},
    .run = run,
};
