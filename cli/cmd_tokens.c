#include "cli/options/design.h"
#include "cli/options/messages.h"
#include "gen/report/token_list.h"

static const struct option_spec options[] = {
    {.name = "json", .help = "print a JSON object for each token"},
    {0},
};

static enum exit_status run(const struct context *context)
{
    const char *path = input_operand(context->args, 1);
    const enum capture_form form = chosen_form(context->args);
    const struct design *design = load_design(context);
    struct messages messages;

    if (design == NULL || !load_messages(context, design->schema, HGUM_PREFIX, form, &messages))
        return EXIT_BAD_INPUT;

    const struct token_list list = {design, messages.items, messages.count, input_name(path),
                                    args_flag(context->args, "json")};
    token_list_print(context->arena, &list, context->diag);
    return EXIT_OK;
}

const struct command command_tokens = {
    .name = "tokens",
    .operands = "SCHEMA [VALUES]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "print the tokens that a kernel sees for values or captured messages",
    .example = "hgum tokens order.json value.json --bus-bytes 8",
    .options = {options, capture_options, schema_options, token_options},
    .run = run,
};
