#include <sys/stat.h>

#include "base/input.h"
#include "cli/options/design.h"
#include "gen/project/write.h"

static const struct option_spec options[] = {
    {.name = "request", .value = "SCHEMA", .help = "what the host sends (default: a small example schema)"},
    {.name = "reply", .value = "SCHEMA", .help = "what the kernel answers (default: a small example schema)"},
    {.name = "request-message", .value = "NAME", .help = "the request's type, where its schema has several"},
    {.name = "reply-message", .value = "NAME", .help = "the reply's type, where its schema has several"},
    {0},
};

static struct schema_choice read_side(const struct context *context, const char *side)
{
    const char *path = args_text(context->args, side);
    const char *message = args_text(context->args, arena_printf(context->arena, "%s-message", side));
    struct stat status;

    if (!path && message)
        usage_error(context->args, "--%s-message needs --%s", side, side);
    if (path && (input_is_stdin(path) || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))))
        usage_error(context->args, "--%s takes a file, not a pipe or standard input", side);
    return (struct schema_choice){path, message};
}

static enum exit_status run(const struct context *context)
{
    const struct project_plan plan = {
        .dir = args_operand(context->args, 0),
        .options = read_design_options(context),
        .request = read_side(context, "request"),
        .reply = read_side(context, "reply"),
    };

    return project_write(context->arena, &plan, context->diag) ? EXIT_OK : EXIT_BAD_INPUT;
}

const struct command command_new = {
    .name = "new",
    .operands = "DIR",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "start a project: a kernel, a C host, a Makefile and a test",
    .example = "hgum new pricer --request order.json --reply quote.json",
    .options = {options},
    .run = run,
};
