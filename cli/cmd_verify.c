#include "cli/options/design.h"
#include "cli/options/kernel.h"
#include "cli/options/messages.h"
#include "cli/options/traffic.h"
#include "cli/options/verify_kernel.h"
#include "idl/json/print.h"
#include "tb/kernel_verify/search.h"
#include "tb/verify/design.h"

#define DEFAULT_CYCLES 1000000
#define FEWEST_CYCLES 1000
#define MOST_CYCLES 1000000000000

static const struct option_spec options[] = {
    {.name = "cycles",
     .value = "N",
     .help = "how long to go on, in cycles of one engine or the kernel (default: 1000000)"},
    {.name = "seed", .value = "N", .help = "for the values, the stalls and the damage (default: 1)"},
    {.name = "generated",
     .value = "DIR",
     .help = "check the files that hgum gen wrote here, under the same options"},
    {.name = "trace", .value = "FILE", .help = "write a failure's VCD waveform"},
    {.name = "json", .help = "print the summary as JSON"},
    {0},
};

static json_t *verify_engines(const struct context *context, uint64_t cycles)
{
    const struct conditions conditions = read_conditions(context->args);
    struct campaign campaign = {
        .arena = context->arena,
        .ground.design = load_design(context),
        .seed = conditions.seed,
        .cycles = cycles,
        .trace = conditions.trace,
    };

    if (campaign.ground.design == NULL)
        return NULL;
    return verify_design(&campaign, args_text(context->args, "generated"), context->diag);
}

static json_t *verify_kernel(const struct context *context, uint64_t cycles)
{
    struct verify_plan plan;

    return verify_plan_load(context, cycles, &plan) ? kernel_verify(context->arena, &plan, context->diag)
                                                    : NULL;
}

static enum exit_status run(const struct context *context)
{
    const uint64_t cycles = args_number(context->args, "cycles", DEFAULT_CYCLES, FEWEST_CYCLES, MOST_CYCLES);
    const bool of_kernel = verifies_kernel(context->args);
    json_t *summary = (of_kernel ? verify_kernel : verify_engines)(context, cycles);

    if (summary == NULL)
        return EXIT_BAD_INPUT;
    if (args_flag(context->args, "json"))
        puts(json_text(context->arena, summary));
    else
        (of_kernel ? kernel_verify_print : campaign_print)(stdout, summary);
    json_decref(summary);
    return EXIT_OK;
}

const struct command command_verify = {
    .name = "verify",
    .operands = "SCHEMA [REQUESTS]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "check the generated C and RTL, or your kernel, on random values, stalls, damage and resets",
    .example = "hgum verify order.json --bus-bytes 64 --generated gen --seed 7\n"
               "hgum verify request.json --reply reply.json --kernel kernel.sv --top kernel",
    .options = {schema_options, token_options, engine_options, options, board_options, kernel_options,
                verify_kernel_options, capture_options},
    .run = run,
};
