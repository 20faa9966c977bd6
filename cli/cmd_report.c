#include "cli/options/design.h"
#include "cli/options/messages.h"
#include "cli/options/synth.h"
#include "cli/options/traffic.h"
#include "gen/report/describe.h"
#include "gen/report/print.h"
#include "idl/json/print.h"
#include "tb/sim/loop.h"

/* Samples go round until filling the pipeline counts for nothing. */
#define STEADY_BEATS 4000

static const struct option_spec report_options[] = {
    {.name = "json", .help = "print the report as JSON"},
    {0},
};

static json_t *measure(const struct context *context, const struct design *design)
{
    struct synth_request request;

    if (!read_synth_request(context, design, &request))
        return NULL;
    return synth_measure(context->arena, &request, context->diag);
}

static json_t *time_samples(const struct context *context, const struct design *design)
{
    struct loop_plan plan = {.design = design, .conditions = read_conditions(context->args)};

    if (!traffic_load(context, design, HGUM_PREFIX, &plan.traffic))
        return NULL;
    plan.traffic.repeat = STEADY_BEATS / plan.traffic.beats + 1;
    return loop_run(context->arena, &plan, context->diag);
}

static enum exit_status run(const struct context *context)
{
    const bool synth = synth_is_wanted(context->args);
    const bool has_samples =
        args_operand(context->args, 1) != NULL || chosen_form(context->args) != CAPTURE_RAW;

    if (has_samples && args_text(context->args, "lanes") != NULL)
        usage_error(context->args,
                    "--lanes does not go with VALUES here; hgum sim --lanes gives their cycles");

    const struct design *design = load_design(context);
    json_t *samples = design != NULL && has_samples ? time_samples(context, design) : NULL;
    if (design == NULL || (has_samples && samples == NULL))
        return EXIT_BAD_INPUT;
    json_t *report = describe_design(context->arena, design, samples);
    const bool good = !synth || json_object_set_new(report, "synth", measure(context, design)) == 0;

    if (good && args_flag(context->args, "json")) {
        json_print(stdout, report);
        putchar('\n');
    } else if (good) {
        report_print(context->arena, report);
    }
    json_decref(report);
    return good ? EXIT_OK : EXIT_BAD_INPUT;
}

const struct command command_report = {
    .name = "report",
    .operands = "SCHEMA [VALUES]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "show the tree, tokens, ROMs and cycle costs; measure area and clock rate",
    .example = "hgum report order.json orders.jsonl\nhgum report order.json --synth --target ecp5",
    .options = {schema_options, token_options, engine_options, lanes_options, capture_options, report_options,
                synth_options},
    .run = run,
};
