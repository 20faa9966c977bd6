#include "cli/options/synth.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "cli/options/kernel.h"
#include "gen/report/engines.h"

/* Of a Verilog number, in any base. Anything else could end a command of Yosys's script. */
#define NUMBER_CHARACTERS "0123456789abcdefABCDEFhHoOsSxXzZ_'"

const struct option_spec synth_options[] = {
    {.name = "synth", .help = "measure area with Yosys and the clock rate with nextpnr"},
    {.name = "engine", .value = ENGINE_USE_NAMES, .help = "measure only these engines", .repeats = true},
    {.name = "target", .value = TARGET_NAMES, .help = "measure only on these FPGAs", .repeats = true},
    {.name = "seeds", .value = "N", .help = "place and route N times (3); 0 for area alone"},
    {.name = "jobs", .value = "N", .help = "run N tools at a time (one for each CPU)"},
    {.name = "work", .value = "DIR", .help = "keep the scripts, netlists and logs in DIR"},
    {.name = "top", .value = "MODULE", .help = "measure this module instead of the engines"},
    {.name = "kernel", .value = "FILE", .help = "a Verilog file that --top needs", .repeats = true},
    {.name = "param", .value = "NAME=VALUE", .help = "set a parameter of --top", .repeats = true},
    {.name = "link", .help = "add the link layer, for a --top that needs it"},
    {0},
};

static void refuse_without(const struct args *args, const char *option, const char *needed)
{
    if (args_flag(args, option) && !args_flag(args, needed))
        usage_error(args, "--%s needs --%s", option, needed);
}

bool synth_is_wanted(const struct args *args)
{
    for (const struct option_spec *option = synth_options; option->name != NULL; option++)
        refuse_without(args, option->name, "synth");
    refuse_without(args, "kernel", "top");
    refuse_without(args, "param", "top");
    refuse_without(args, "link", "top");
    if (args_flag(args, "engine") && args_flag(args, "top"))
        usage_error(args, "give either --engine or --top");
    return args_flag(args, "synth");
}

/* An option that is absent chooses everything. */
static bool is_chosen(const struct args *args, const char *option, const char *name)
{
    const struct words given = args_all(args, option);

    for (size_t i = 0; i < given.count; i++)
        if (strcmp(given.items[i], name) == 0)
            return true;
    return given.count == 0;
}

static struct subject read_users_module(const struct context *context)
{
    const char *top = read_top(context->args);
    const struct words params = read_params(context);
    const char *parameters = "";

    for (size_t i = 0; i < params.count; i++) {
        const char *given = params.items[i];
        const int length = (int)strcspn(given, "=");
        const char *value = given + length + 1;

        if (value[strspn(value, NUMBER_CHARACTERS)] != '\0')
            usage_error(context->args, "--param takes NAME=NUMBER, not \"%s\"", given);
        parameters = arena_printf(context->arena, "%s -chparam %.*s %s", parameters, length, given, value);
    }
    return (struct subject){top, top, parameters};
}

static void read_subjects(const struct context *context, struct synth_request *request)
{
    request->subjects = arena_alloc(context->arena, ENGINE_USE_COUNT, sizeof *request->subjects);
    if (args_flag(context->args, "top")) {
        request->subjects[request->subject_count++] = read_users_module(context);
        return;
    }
    for (const struct engine_use *use = engine_uses; use < engine_uses + ENGINE_USE_COUNT; use++) {
        if (is_chosen(context->args, "engine", use->name))
            request->subjects[request->subject_count++] = (struct subject){
                .name = use->name,
                .module = arena_printf(context->arena, "%s_%s", request->design->options.name,
                                       use->engine == ENGINE_DES ? "des" : "ser"),
                .parameters = use->framed ? " -chparam FRAMED 1" : " -chparam FRAMED 0",
            };
    }
}

bool read_synth_request(const struct context *context, const struct design *design,
                        struct synth_request *request)
{
    const struct args *args = context->args;
    const char *work = args_text(args, "work");
    const struct words files = args_all(args, "kernel");

    *request = (struct synth_request){
        .design = design,
        .seeds = (unsigned)args_number(args, "seeds", 3, 0, 99),
        .jobs = (unsigned)args_number(args, "jobs", (uint64_t)sysconf(_SC_NPROCESSORS_ONLN), 1, 1024),
    };
    read_subjects(context, request);
    for (size_t i = 0; i < TARGET_COUNT; i++)
        request->wanted[i] = is_chosen(args, "target", targets[i].name);
    for (size_t i = 0; i < files.count; i++) {
        const char *file = files.items[i];
        if (access(file, R_OK) != 0)
            diag_error(context->diag, file, NULL, "cannot read it: %s", strerror(errno));
        words_add(context->arena, &request->user_files, absolute_path(context->arena, file), NULL);
    }
    request->dir = work != NULL ? absolute_path(context->arena, work) : NULL;
    return context->diag->errors == 0;
}
