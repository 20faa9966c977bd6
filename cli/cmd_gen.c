#include "cli/options/design.h"
#include "cli/options/kernel.h"
#include "gen/vhdl/vhdl.h"
#include "gen/wiring/depfile.h"

static const struct option_spec options[] = {
    {.name = "output", .letter = 'o', .value = "DIR", .help = "the folder to write; it needs nothing else"},
    {.name = "link", .help = "add the link layer, in C and in RTL"},
    {.name = "vhdl", .help = "add a VHDL package, and the modules of its components"},
    {.name = "depfile", .value = "FILE", .help = "list the files that were read, for Make or Ninja"},
    {0},
};

static bool emit(const struct context *context, struct output *output, const struct design *design)
{
    if (!design_emit(context->arena, output, design, context->diag))
        return false;
    if (args_flag(context->args, "vhdl"))
        emit_vhdl(context->arena, output, design);
    return true;
}

/* Each schema has an output of its own, as its lists of files name all that are there. */
static bool generate(const struct context *context, const struct board *board, const char *dir)
{
    const char *depfile = args_text(context->args, "depfile");
    const bool has_reply = board->reply != board->request;
    struct output *first = output_new(context->arena);
    struct output *second = output_new(context->arena);

    return emit(context, first, board->request) && (!has_reply || emit(context, second, board->reply)) &&
           (board->kernel == NULL || emit_board(context->arena, first, board, context->diag)) &&
           (depfile == NULL || emit_depfile(context->arena, first, board, dir, depfile, context->diag)) &&
           output_spares_users_files(first, dir, context->diag) &&
           output_spares_users_files(second, dir, context->diag) &&
           output_commit(first, dir, context->diag) &&
           (!has_reply || output_commit(second, dir, context->diag));
}

static enum exit_status run(const struct context *context)
{
    const char *dir = args_text(context->args, "output");
    struct kernel_plan plan = {0};

    if (dir == NULL)
        usage_error(context->args, "needs a folder to write: -o DIR");
    if (!args_flag(context->args, "kernel")) {
        args_refuse(context->args, board_options,
                    "--kernel FILE; without one, run hgum gen once for each schema");
        plan.request = plan.reply = load_design(context);
    } else if (!args_flag(context->args, "link")) {
        usage_error(context->args, "--kernel writes the top for a board, which needs --link");
    } else if (!kernel_is_given(context->args) || !kernel_plan_load(context, &plan)) {
        return EXIT_BAD_INPUT;
    }

    const struct board board = {plan.request, plan.reply, plan.model.top, plan.model.files};
    if (plan.request == NULL || !generate(context, &board, dir))
        return EXIT_BAD_INPUT;
    return EXIT_OK;
}

const struct command command_gen = {
    .name = "gen",
    .operands = "SCHEMA",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "write a schema's C codec and RTL",
    .example = "hgum gen order.json -o gen --name order --bus-bytes 64\n"
               "hgum gen request.json -o gen --link --reply reply.json --kernel kernel.sv --top kernel",
    .options = {options, schema_options, token_options, engine_options, lanes_options, board_options},
    .run = run,
};
