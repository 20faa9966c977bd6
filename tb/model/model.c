/* Verilator runs every time, since only it knows which files a design reads. Its --skip-identical will not
 * do: that misses a new file which outranks an old one, and a skipped run gives no warnings of undriven
 * signals. */
#include "tb/model/model.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/program.h"
#include "base/scratch.h"
#include "tb/model/ghdl.h"
#include "tb/model/port_names.h"
#include "tb/model/sources.h"
#include "tb/model/undriven_wiring.h"

static struct program job(struct arena *arena, const char *folder, const char *const *argv)
{
    return (struct program){
        .argv = argv, .package = argv[0], .dir = folder, .log = arena_printf(arena, "%s/log", folder)};
}

static bool kernel_mentions(struct arena *arena, const struct model_plan *plan, const char *text,
                            struct diag *diag)
{
    for (size_t i = 0; i < plan->files.count; i++) {
        const char *source = file_read(arena, plan->files.items[i], NULL, diag);

        if (source != NULL && strstr(source, text) != NULL)
            return true;
    }
    return false;
}

static void hint_at_names(struct arena *arena, const struct model_plan *plan, struct diag *diag)
{
    for (size_t i = 0; i < plan->design_count; i++) {
        const char *name = plan->designs[i]->options.name;

        if (!kernel_mentions(arena, plan, arena_printf(arena, "%s_", name), diag))
            progress("note: the files and modules of %s are named %s_*; if the kernel uses other names, give "
                     "--name or --reply-name",
                     plan->designs[i]->schema->path, name);
    }
    progress("note: if the kernel uses the modules of a further schema, give --with");
}

static struct program verilator_job(struct arena *arena, const struct sources *sources, const char *folder,
                                    const char *mode, const char *first)
{
    struct words words = {0};

    words_add(arena, &words, "verilator", mode, first, NULL);
    for (size_t i = 0; i < sources->arguments.count; i++)
        words_add(arena, &words, sources->arguments.items[i], NULL);
    return job(arena, folder, words.items);
}

/* A wrapper may connect only the ports that are there. */
static void define_lacking_ports(struct arena *arena, struct words *arguments, const char *source,
                                 const char *module)
{
    static const char *const optional[] = {"s_axis_tkeep", "s_axis_tuser", "s_axis_tid",
                                           "m_axis_tkeep", "m_axis_tuser", "m_axis_tid"};

    for (size_t i = 0; i < sizeof optional / sizeof *optional; i++)
        if (!module_has_port(source, module, optional[i]))
            words_add(arena, arguments, arena_printf(arena, "-DHGUM_NO_%s", optional[i]), NULL);
}

static bool verilate(struct arena *arena, const struct model_plan *plan, struct sources *sources,
                     const char *folder, struct diag *diag)
{
    struct program preprocess = verilator_job(arena, sources, folder, "-E", "-P");
    struct output *config = output_new(arena);
    const char *source;

    /* Apart from the log, or the text that follows an error would bury it. */
    preprocess.output = arena_printf(arena, "%s/preprocessed", folder);
    progress("running Verilator");
    source = program_run(arena, &preprocess, diag) ? file_read(arena, preprocess.output, NULL, diag) : NULL;
    if (source == NULL)
        return false;
    emit_port_names(arena, config, source, sources->top);
    if (plan->wrapped != NULL)
        define_lacking_ports(arena, &sources->arguments, source, plan->wrapped);

    struct program translate = verilator_job(arena, sources, folder, "--cc", "ports.vlt");
    return output_commit(config, folder, diag) && program_run(arena, &translate, diag);
}

static bool compile(struct arena *arena, const struct model_plan *plan, const char *folder, struct diag *diag)
{
    const char *const argv[] = {"make",
                                "-s",
                                "-j2",
                                "-f",
                                "hgum_model.mk",
                                "model.so",
                                plan->optimised ? "LEVEL=O2" : "LEVEL=O0",
                                plan->top == NULL ? "RIG=1" : "RIG=",
                                NULL};
    struct program make = job(arena, folder, argv);
    const bool is_slow = plan->wrapped != NULL || (plan->top == NULL && plan->optimised);

    /* The options of a make that runs hgum, such as -B or -i, are not meant for this one. */
    unsetenv("MAKEFLAGS");
    progress("compiling the simulation%s", is_slow ? ", which may take a minute" : "");
    return program_run(arena, &make, diag);
}

static bool has_tools(struct arena *arena, struct diag *diag)
{
    const unsigned errors = diag->errors;

    program_require(arena, "verilator", "verilator", diag);
    program_require(arena, "c++", "g++", diag);
    program_require(arena, "make", "make", diag);
    return diag->errors == errors;
}

static void *build(struct arena *arena, const struct model_plan *plan, struct sources *sources,
                   const char *folder, struct diag *diag)
{
    void *library;

    if (!output_commit(sources->files, folder, diag) ||
        (plan_has_vhdl(plan) && !ghdl_translate(arena, plan, folder, diag)))
        return NULL;
    if (!verilate(arena, plan, sources, folder, diag)) {
        if (plan->top != NULL && scratch_signal() == 0) {
            hint_at_names(arena, plan, diag);
            report_unnamed_inputs(arena, plan, folder, diag);
        }
        return NULL;
    }
    if (!wiring_is_driven(arena, plan, arena_printf(arena, "%s/log", folder), diag) ||
        !compile(arena, plan, folder, diag))
        return NULL;
    library = dlopen(arena_printf(arena, "%s/model.so", folder), RTLD_NOW);
    if (library == NULL)
        diag_error(diag, "hgum", NULL, "cannot load the model: %s", dlerror());
    return library;
}

bool model_load(struct arena *arena, const struct model_plan *plan, struct loaded_model *model,
                struct diag *diag)
{
    struct sources sources;

    if (!sources_gather(arena, plan, &sources, diag) || !has_tools(arena, diag))
        return false;
    const char *cache = cache_folder(arena, "verilator", diag);
    const char *folder = cache != NULL ? scratch_folder(arena, cache, diag) : NULL;
    void *library = folder != NULL ? build(arena, plan, &sources, folder, diag) : NULL;

    scratch_remove();
    if (library == NULL)
        return false;
    model->calls = dlsym(library, "hgum_model_calls");
    model->codec = dlsym(library, "hgum_codec_calls");
    return true;
}
