#include "cli/command.h"

static enum exit_status run(const struct context *context)
{
    usage_error(context->args, "this command is not built yet");
}

const struct command command_gen = {
    .name = "gen",
    .operands = "SCHEMA",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "not built yet",
    .example = "hgum gen order.json",
    .options = {schema_options},
    .run = run,
};
