#include "cli/options/kernel.h"

#include <stdlib.h>
#include <string.h>

#include "cli/options/design.h"
#include "cli/options/traffic.h"
#include "gen/text/names.h"

const struct option_spec board_options[] = {
    {.name = "kernel", .value = "FILE", .help = "your own RTL, in this file and any others", .repeats = true},
    {.name = "top", .value = "MODULE", .help = "its top module"},
    {.name = "reply", .value = "SCHEMA", .help = "the schema of its output (default: that of its input)"},
    {.name = "reply-name", .value = "NAME", .help = "as --name, for that schema"},
    {.name = "reply-message", .value = "NAME", .help = "as --message, for that schema"},
    {0},
};

const struct option_spec kernel_options[] = {
    {.name = "link", .help = "that module has the link layer inside, as a board's top has"},
    {.name = "param", .value = "NAME=VALUE", .help = "set a parameter of the top module", .repeats = true},
    {.name = "clock",
     .value = "NAME=N/M",
     .help = "drive a further clock input, N cycles for every M of aclk",
     .repeats = true},
    {.name = "reset",
     .value = "NAME=LEVEL",
     .help = "drive a further reset input, which is at that level, 0 or 1, in reset",
     .repeats = true},
    {.name = "with",
     .value = "SCHEMA",
     .help = "generate a further schema that it uses inside",
     .repeats = true},
    {.name = "wire-in", .value = "prefix|framed", .help = "the wire of its input (default: prefix)"},
    {.name = "wire-out", .value = "suffix|framed|prefix", .help = "the wire of its output (default: suffix)"},
    {.name = "replies",
     .value = "N",
     .help = "the replies to each request, or \"any\"; for sim of VALUES, those in all"},
    {.name = "patience", .value = "CYCLES", .help = "how long nothing may move (default: 100000)"},
    {0},
};

static bool is_identifier(const char *text, size_t length)
{
    static const char word[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

    return length != 0 && strspn(text, word) == length && (text[0] < '0' || text[0] > '9');
}

const char *read_top(const struct args *args)
{
    const char *top = args_text(args, "top");

    if (!is_identifier(top, strlen(top)))
        usage_error(args, "--top takes a module's name, not \"%s\"", top);
    return top;
}

bool kernel_is_given(const struct args *args)
{
    if (args_text(args, "kernel") == NULL) {
        args_refuse(args, board_options, "--kernel FILE");
        args_refuse(args, kernel_options, "--kernel FILE");
        return false;
    }
    if (!args_flag(args, "top"))
        usage_error(args, "--kernel needs --top MODULE");
    if (args_flag(args, "lanes") && args_flag(args, "link"))
        usage_error(args, "a board's top has no --lanes");
    return true;
}

struct words read_params(const struct context *context)
{
    const struct words params = args_all(context->args, "param");

    for (size_t i = 0; i < params.count; i++) {
        const size_t length = strcspn(params.items[i], "=");

        if (!is_identifier(params.items[i], length) || strlen(params.items[i]) <= length + 1)
            usage_error(context->args, "--param takes NAME=VALUE, not \"%s\"", params.items[i]);
    }
    return params;
}

/* A term of a clock's ratio, or 0. */
static unsigned read_term(const char **text)
{
    char *end;
    const unsigned long term = strtoul(*text, &end, 10);

    *text = end;
    return term <= SIDE_CLOCK_MOST_TERM ? (unsigned)term : 0;
}

/* The name in NAME=VALUE, which moves on to the value. */
static const char *read_name(struct arena *arena, const char **text)
{
    const int length = (int)strcspn(*text, "=");
    const char *name = arena_printf(arena, "%.*s", length, *text);

    *text += length + ((*text)[length] == '=');
    return name;
}

static struct side_drive read_clock(const struct context *context, const char *given)
{
    const char *text = given;
    struct side_drive clock = {.name = read_name(context->arena, &text), .per = 1};

    clock.cycles = read_term(&text);
    if (*text == '/') {
        text++;
        clock.per = read_term(&text);
    }
    if (*text != '\0' || clock.cycles == 0 || clock.per == 0)
        usage_error(context->args,
                    "--clock takes NAME=N or NAME=N/M, with whole numbers from 1 to %d, not \"%s\"",
                    SIDE_CLOCK_MOST_TERM, given);
    return clock;
}

static struct side_drive read_reset(const struct context *context, const char *given)
{
    const char *level = given;
    const char *name = read_name(context->arena, &level);

    if (strcmp(level, "0") != 0 && strcmp(level, "1") != 0)
        usage_error(context->args, "--reset takes NAME=0 or NAME=1, not \"%s\"", given);
    return (struct side_drive){.name = name, .active_high = *level == '1'};
}

static struct side_plan read_sides(const struct context *context)
{
    const struct words clocks = args_all(context->args, "clock");
    const struct words resets = args_all(context->args, "reset");
    const size_t count = clocks.count + resets.count;
    struct side_drive *drives = arena_alloc(context->arena, count, sizeof *drives);

    for (size_t i = 0; i < count; i++) {
        drives[i] = i < clocks.count ? read_clock(context, clocks.items[i])
                                     : read_reset(context, resets.items[i - clocks.count]);
        if (!is_identifier(drives[i].name, strlen(drives[i].name)))
            usage_error(context->args, "\"%s\" is not the name of an input", drives[i].name);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(drives[earlier].name, drives[i].name) == 0)
                usage_error(context->args, "the input %s is given twice", drives[i].name);
    }
    return (struct side_plan){drives, count};
}

struct design_list {
    const struct design **items;
    size_t count;
};

/* Returns the list's own design of that name. NULL after errors. */
static const struct design *enlist(const struct context *context, struct design_list *list,
                                   const struct design *design)
{
    for (size_t i = 0; design != NULL && i < list->count; i++) {
        const struct design *other = list->items[i];

        if (strcmp(other->options.name, design->options.name) != 0)
            continue;
        if (other->schema->fingerprint == design->schema->fingerprint)
            return other;
        diag_error(
            context->diag, design->schema->path, NULL,
            "its modules would be named %s_des and %s_ser, as are those of %s; give --name or --reply-name",
            design->options.name, design->options.name, other->schema->path);
        return NULL;
    }
    if (design != NULL) {
        list->items = arena_grow(context->arena, list->items, list->count, sizeof(const struct design *));
        list->items[list->count++] = design;
    }
    return design;
}

/* With the first schema's options, but for its tags. */
static const struct design *load_further(const struct context *context, const char *path, const char *message,
                                         const char *name)
{
    struct design_options options = read_design_options(context);
    const struct schema *schema = schema_load(context->arena, path, message, context->diag);

    options.name = name != NULL ? name : name_from_path(context->arena, path);
    options.tokens.tags_path = NULL;
    return schema != NULL ? design_build(context->arena, schema, &options, context->diag) : NULL;
}

static const struct design *load_reply(const struct context *context, const struct design *request)
{
    const char *path = args_text(context->args, "reply");
    const char *message = args_text(context->args, "reply-message");
    const char *name = args_text(context->args, "reply-name");

    if (name != NULL && name_fault(name) != NULL)
        usage_error(context->args, "--reply-name: %s", name_fault(name));
    if (path == NULL && (message != NULL || name != NULL))
        usage_error(context->args, "--reply-%s needs --reply SCHEMA", name != NULL ? "name" : "message");
    return path != NULL ? load_further(context, path, message, name) : request;
}

bool kernel_plan_load(const struct context *context, struct kernel_plan *plan)
{
    const struct args *args = context->args;
    const struct words further = args_all(context->args, "with");
    struct design_list list = {0};
    bool good;

    *plan = (struct kernel_plan){
        .model = {.top = read_top(args),
                  .files = args_all(context->args, "kernel"),
                  .params = read_params(context),
                  .optimised = true},
        .conditions = read_conditions(args),
        .sides = read_sides(context),
        .patience = args_number(args, "patience", KERNEL_PATIENCE, 100, UINT32_MAX),
        .reports_json = args_flag(args, "json"),
    };
    plan->request = enlist(context, &list, load_design(context));
    plan->reply = enlist(context, &list, load_reply(context, plan->request));
    good = plan->request != NULL && plan->reply != NULL;
    for (size_t i = 0; i < further.count; i++)
        good &= enlist(context, &list, load_further(context, further.items[i], NULL, NULL)) != NULL;
    plan->model.designs = list.items;
    plan->model.design_count = list.count;
    if (!good)
        return false;
    plan->wire_in = chosen_wire(args, "wire-in", plan->request->schema, HGUM_PREFIX);
    plan->wire_out = chosen_wire(args, "wire-out", plan->reply->schema, HGUM_SUFFIX);
    return true;
}

bool takes_any_replies(const struct args *args)
{
    return args_flag(args, "replies") && strcmp(args_text(args, "replies"), "any") == 0;
}
