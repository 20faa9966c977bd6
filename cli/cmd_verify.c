#include <inttypes.h>
#include <string.h>

#include "cli/options/design.h"
#include "cli/options/kernel.h"
#include "cli/options/messages.h"
#include "cli/options/traffic.h"
#include "cli/options/verify_kernel.h"
#include "idl/json/print.h"
#include "tb/kernel_verify/search.h"
#include "tb/verify/whole.h"
#include "tb/waveform.h"

#define DEFAULT_CYCLES 1000000
#define FEWEST_CYCLES 1000
#define MOST_CYCLES 1000000000000

/* From about here on, an optimised model wins back the time that it takes to build. */
#define LONG_RUN 500000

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

#define SAME_TABLE(a, b, rows, count)                                                                        \
    ((a)->count == (b)->count &&                                                                             \
     ((a)->count == 0 || memcmp((a)->rows, (b)->rows, (a)->count * sizeof *(a)->rows) == 0))

/* The checks walk the compiler's own copy of the ROM, so the generated one must be the same. */
static bool check_generated_c(const struct context *context, const struct proving_ground *ground)
{
    const struct design *design = ground->design;
    const struct codec_calls *codec = ground->model.codec;
    const hgum_rom rom = design_c_rom(design);
    bool same =
        codec->fingerprint == design->schema->fingerprint && codec->rom->token_bytes == rom.token_bytes &&
        codec->rom->most_count == rom.most_count && SAME_TABLE(codec->rom, &rom, places, place_count) &&
        SAME_TABLE(codec->rom, &rom, shapes, shape_count) && SAME_TABLE(codec->rom, &rom, arms, arm_count);

    for (size_t i = 0; same && i < design->des->count; i++)
        for (size_t column = 0; column < des_format.column_count; column++)
            same &= des_format.columns[column].read(codec->rom->entries, i) ==
                    des_format.columns[column].read(rom.entries, i);
    if (!same)
        diag_error(context->diag, design->schema->path, NULL,
                   "%s.h or %s_tokens.c is not from this schema, these options and this version of hgum",
                   design->options.name, design->options.name);
    return same;
}

static json_t *verify_engines(const struct context *context, uint64_t cycles)
{
    const struct conditions conditions = read_conditions(context->args);
    struct campaign campaign = {
        .arena = context->arena,
        .seed = conditions.seed,
        .cycles = cycles,
        .trace = conditions.trace,
    };
    const struct model_plan plan = {
        .designs = &campaign.ground.design,
        .design_count = 1,
        .generated = args_text(context->args, "generated"),
        .optimised = campaign.cycles >= LONG_RUN,
    };

    campaign.ground.design = load_design(context);
    if (campaign.ground.design == NULL ||
        !model_load(context->arena, &plan, &campaign.ground.model, context->diag) ||
        !check_generated_c(context, &campaign.ground) || !waveform_prepare(campaign.trace, context->diag))
        return NULL;
    progress("verifying for %" PRIu64 " cycles", campaign.cycles);

    json_t *summary = campaign_run(&campaign);
    if (summary == NULL || !campaign.ground.design->options.whole ||
        verify_whole(&campaign, plan.generated, summary, context->diag))
        return summary;
    json_decref(summary);
    return NULL;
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
