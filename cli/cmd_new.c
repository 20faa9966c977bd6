#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/input.h"
#include "cli/options/design.h"
#include "gen/project/project.h"
#include "gen/text/shipped.h"
#include "idl/value/json.h"
#include "idl/value/random.h"

#define EXAMPLE_BYTES 48

static const struct option_spec options[] = {
    {.name = "request", .value = "SCHEMA", .help = "what the host sends (default: a small example schema)"},
    {.name = "reply", .value = "SCHEMA", .help = "what the kernel answers (default: a small example schema)"},
    {.name = "request-message", .value = "NAME", .help = "the request's type, where its schema has several"},
    {.name = "reply-message", .value = "NAME", .help = "the reply's type, where its schema has several"},
    {0},
};

static const char *path_in(const struct context *context, const char *name)
{
    return arena_printf(context->arena, "%s/%s", args_operand(context->args, 0), name);
}

/* Loads a side's schema, and adds the project's copy of it, unless it already is that file. */
static const struct schema *take_schema(const struct context *context, struct copies *copies,
                                        struct side *side)
{
    struct arena *arena = context->arena;
    const char *path = args_text(context->args, side->name);
    const char *message = args_text(context->args, arena_printf(arena, "%s-message", side->name));
    const char *file = arena_printf(arena, "%s.json", side->name);
    struct stat status;

    if (!path && message)
        usage_error(context->args, "--%s-message needs --%s", side->name, side->name);
    if (!path) {
        const char *text = shipped_text(arena_printf(arena, "new_%s", file));
        verbatim(output_file(copies->output, file), text);
        return schema_parse(arena, text, strlen(text), file, context->diag);
    }
    if (input_is_stdin(path) || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)))
        usage_error(context->args, "--%s takes a file, not a pipe or standard input", side->name);
    side->schema = schema_load(arena, path, message, context->diag);
    if (!side->schema || (!message && input_is_same_file(path, path_in(context, file))))
        return side->schema;
    return emit_schema_copy(arena, copies, side, message != NULL, context->diag) ? side->schema : NULL;
}

static bool load_side(const struct context *context, struct copies *copies, struct side *side)
{
    struct design_options design_options = read_design_options(context);

    design_options.name = side->name;
    side->schema = take_schema(context, copies, side);
    if (!side->schema)
        return false;

    const struct design *design = design_build(context->arena, side->schema, &design_options, context->diag);
    side->channels = design ? channels_build(context->arena, design, context->diag) : NULL;
    side->blank = side->channels ? blank_of(context->arena, design, context->diag) : NULL;
    return side->blank != NULL;
}

static void emit_fixed_files(const struct context *context, struct output *output,
                             const struct schema *request)
{
    static const char *const files[][2] = {
        {"README.md", "new_README.md"},
        {"model.h", "model.h"},
        {"host.c", "new_host.c"},
    };
    const struct bytes example = random_bytes(request->layout, HGUM_PREFIX,
                                              &(struct random_value){.seed = 1, .budget = EXAMPLE_BYTES});

    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        verbatim(output_file(output, files[i][0]), shipped_text(files[i][1]));
    line(output_file(output, "examples.jsonl"), "%s",
         value_text(context->arena, request->layout, example, HGUM_PREFIX));
    free(example.data);
}

static bool overwrites_nothing(const struct context *context, const struct output *output)
{
    struct stat status;

    for (size_t i = 0; i < output_count(output); i++) {
        const char *path = path_in(context, output_name(output, i));
        if (lstat(path, &status) == 0) {
            diag_error(context->diag, path, NULL,
                       "exists already, and nothing was written; choose another folder");
            return false;
        }
    }
    return true;
}

static enum exit_status run(const struct context *context)
{
    const char *dir = args_operand(context->args, 0);
    struct output *output = output_new(context->arena);
    struct copies copies = {.output = output, .dir = dir};
    struct side request = {.name = "request"};
    struct side reply = {.name = "reply"};
    const bool has_request = load_side(context, &copies, &request);

    if (!load_side(context, &copies, &reply) || !has_request)
        return EXIT_BAD_INPUT;
    choose_whole(context->arena, &reply, context->diag);
    emit_makefile(context->arena, output, &reply);
    emit_model(context->arena, output, &request, &reply);
    emit_kernel(context->arena, output, &reply, context->diag);
    emit_fixed_files(context, output, request.schema);
    if (context->diag->errors != 0 || !overwrites_nothing(context, output) ||
        !output_commit(output, dir, context->diag))
        return EXIT_BAD_INPUT;
    for (const struct copy *copy = copies.items; copy < copies.items + copies.count; copy++)
        progress("the project reads %s from its copy, %s", copy->path, path_in(context, copy->name));
    if (!reply.channels->design->options.whole)
        progress("the Makefile has no --whole, since the starting kernel cannot send this reply with it; add "
                 "it to "
                 "OPTIONS for a kernel of your own");
    progress("wrote a project to %s; run `make test` there, then edit kernel.sv and model.c", dir);
    return EXIT_OK;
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
