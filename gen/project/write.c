#include "gen/project/write.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "gen/project/project.h"
#include "gen/text/shipped.h"
#include "idl/value/json.h"
#include "idl/value/random.h"

#define EXAMPLE_BYTES 48

struct project {
    struct arena *arena;
    const struct project_plan *plan;
    struct output *output;
    struct copies copies;
    struct diag *diag;
};

static const char *path_in(const struct project *p, const char *name)
{
    return arena_printf(p->arena, "%s/%s", p->plan->dir, name);
}

/* Loads a side's schema, and adds the project's copy of it, unless it already is that file. */
static bool take_schema(struct project *p, struct schema_choice choice, struct side *side)
{
    const char *file = arena_printf(p->arena, "%s.json", side->name);

    if (!choice.path) {
        const char *text = shipped_text(arena_printf(p->arena, "new_%s", file));
        verbatim(output_file(p->output, file), text);
        side->schema = schema_parse(p->arena, text, strlen(text), file, p->diag);
        return side->schema != NULL;
    }
    side->schema = schema_load(p->arena, choice.path, choice.message, p->diag);
    if (!side->schema)
        return false;
    return (!choice.message && input_is_same_file(choice.path, path_in(p, file))) ||
           emit_schema_copy(p->arena, &p->copies, side, choice.message != NULL, p->diag);
}

static bool load_side(struct project *p, struct schema_choice choice, struct side *side)
{
    struct design_options options = p->plan->options;

    if (!take_schema(p, choice, side))
        return false;
    options.name = side->name;

    const struct design *design = design_build(p->arena, side->schema, &options, p->diag);
    side->channels = design ? channels_build(p->arena, design, p->diag) : NULL;
    side->blank = side->channels ? blank_of(p->arena, design, p->diag) : NULL;
    return side->blank != NULL;
}

static void emit_fixed_files(struct output *output)
{
    verbatim(output_file(output, "README.md"), shipped_text("new_README.md"));
    verbatim(output_file(output, "model.h"), shipped_text("model.h"));
    verbatim(output_file(output, "host.c"), shipped_text("new_host.c"));
}

static void emit_example(const struct project *p, const struct layout *request)
{
    const struct bytes example =
        random_bytes(request, HGUM_PREFIX, &(struct random_value){.seed = 1, .budget = EXAMPLE_BYTES});

    line(output_file(p->output, "examples.jsonl"), "%s", value_text(p->arena, request, example, HGUM_PREFIX));
    free(example.data);
}

static bool overwrites_nothing(const struct project *p)
{
    struct stat status;

    for (size_t i = 0; i < output_count(p->output); i++) {
        const char *path = path_in(p, output_name(p->output, i));
        if (lstat(path, &status) == 0) {
            diag_error(p->diag, path, NULL, "exists already, and nothing was written; choose another folder");
            return false;
        }
    }
    return true;
}

static void tell_user(const struct project *p, bool has_whole)
{
    for (size_t i = 0; i < p->copies.count; i++)
        progress("the project reads %s from its copy, %s", p->copies.items[i].path,
                 path_in(p, p->copies.items[i].name));
    if (!has_whole)
        progress("the Makefile has no --whole, since the starting kernel cannot send this reply with it; "
                 "add it to OPTIONS for a kernel of your own");
    progress("wrote a project to %s; run `make test` there, then edit kernel.sv and model.c", p->plan->dir);
}

bool project_write(struct arena *arena, const struct project_plan *plan, struct diag *diag)
{
    struct output *output = output_new(arena);
    struct project p = {arena, plan, output, {.output = output, .dir = plan->dir}, diag};
    struct side request = {.name = "request"};
    struct side reply = {.name = "reply"};
    const bool has_request = load_side(&p, plan->request, &request);

    if (!load_side(&p, plan->reply, &reply) || !has_request)
        return false;
    choose_whole(arena, &reply, diag);
    emit_makefile(arena, output, &reply);
    emit_model(arena, output, &request, &reply);
    emit_kernel(arena, output, &reply, diag);
    emit_fixed_files(output);
    emit_example(&p, request.schema->layout);
    if (diag->errors != 0 || !overwrites_nothing(&p) || !output_commit(output, plan->dir, diag))
        return false;
    tell_user(&p, reply.channels->design->options.whole);
    return true;
}
