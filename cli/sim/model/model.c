/* A model's key has two steps. The first covers all that hgum hands to the tools, and names a list of the
 * other files that Verilator then read. The second adds what those files hold now, and names the model. */
#include "cli/sim/model/model.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>

#include "cli/command.h"
#include "cli/sim/folders.h"
#include "cli/sim/model/cache.h"
#include "cli/sim/model/runtime.h"
#include "cli/sim/model/sources.h"

/* A model and its list are two. */
#define KEPT_ENTRIES 128

struct build {
    struct arena *arena;
    struct diag *diag;
    const struct model_plan *plan;
    struct runtime runtime;
    struct sources sources;
    const char *cache, *folder;
    uint64_t key;
};

static uint64_t first_key(const struct build *build)
{
    const struct words *verilator = &build->sources.verilator;
    struct output *files = build->sources.files;
    uint64_t key = key_text(build->runtime.key, build->plan->optimised ? "optimised" : "plain");
    size_t size;

    for (size_t i = 0; i < verilator->count; i++)
        key = key_text(key, verilator->items[i]);
    for (size_t i = 0; i < output_count(files); i++)
        key = key_text(key_text(key, output_name(files, i)), output_text(files, i, &size));
    for (size_t i = 0; i < build->plan->files.count; i++)
        key = key_file(build->arena, key, absolute_path(build->arena, build->plan->files.items[i]));
    return key;
}

static const char *model_entry(const struct build *build, const char *list)
{
    uint64_t key = build->key;

    while (*list != '\0') {
        const size_t length = strcspn(list, "\n");

        key = key_file(build->arena, key, arena_printf(build->arena, "%.*s", (int)length, list));
        list += length + (list[length] == '\n');
    }
    return cache_entry(build->arena, build->cache, key, ".so");
}

static const char *list_entry(const struct build *build)
{
    return cache_entry(build->arena, build->cache, build->key, ".list");
}

static void *load_cached(const struct build *build)
{
    const char *list = file_read(build->arena, list_entry(build), NULL, NULL);
    const char *entry = list != NULL ? model_entry(build, list) : NULL;

    return entry != NULL && cache_touch(list_entry(build)) && cache_touch(entry) ? dlopen(entry, RTLD_NOW)
                                                                                 : NULL;
}

static struct program job(const struct build *build, const char *const *argv, const char *package)
{
    return (struct program){argv, package, build->folder,
                            arena_printf(build->arena, "%s/%s.log", build->folder, argv[0]), 0};
}

static void hint_at_names(const struct build *build, const struct program *verilator)
{
    const char *log = file_read(build->arena, verilator->log, NULL, NULL);

    if (build->plan->top == NULL || log == NULL || strstr(log, ": Cannot find ") == NULL)
        return;
    for (size_t i = 0; i < build->plan->design_count; i++)
        progress("note: the files and modules of %s are named %s_*", build->plan->designs[i]->schema->path,
                 build->plan->designs[i]->options.name);
    progress(
        "note: if the kernel uses other names, give --name or --reply-name; for a further schema, --with");
}

static bool verilate(const struct build *build)
{
    static const char *const argv[] = {
        "cc", "-std=c11", "-fPIC", "-fvisibility=hidden", "-pipe", "-Idesign0", "-c", "hgum_recode.c", NULL};
    struct program verilator = job(build, build->sources.verilator.items, "verilator");
    struct program codec = job(build, argv, "gcc");
    bool good;

    if (!program_start(build->arena, &verilator, build->diag))
        return false;
    good = build->plan->top != NULL || program_run(build->arena, &codec, build->diag);
    if (program_finish(build->arena, &verilator, build->diag))
        return good;
    hint_at_names(build, &verilator);
    return false;
}

static bool compile(const struct build *build)
{
    struct words words = runtime_compiler(build->arena, &build->runtime, build->plan->optimised);
    struct program compiler;

    words_add(build->arena, &words, "-fvisibility=hidden", "-shared", "hgum_model.cpp", "-o", "model.so",
              build->plan->top == NULL ? "hgum_recode.o" : NULL, NULL);
    compiler = job(build, words.items, "g++");
    return sources_join(build->arena, build->plan, build->folder, build->diag) &&
           program_run(build->arena, &compiler, build->diag);
}

/* The model is loaded already, so a failure here costs only the next run's time. */
static void store(const struct build *build, const char *built, const char *entry, const char *list)
{
    struct output *output = output_new(build->arena);

    verbatim(output_file_outside(output, list_entry(build)), list);
    if (rename(built, entry) == 0)
        output_commit(output, build->cache, build->diag);
    cache_prune(build->arena, build->cache, KEPT_ENTRIES);
}

static void *build_and_load(struct build *build)
{
    const char *list;
    const char *entry;
    const char *built;
    void *library;

    progress("running Verilator");
    build->folder = temp_folder(build->arena, build->cache, build->diag);
    if (build->folder == NULL || !output_commit(build->sources.files, build->folder, build->diag) ||
        !verilate(build))
        return NULL;
    list = sources_read_outside(build->arena, build->folder, build->diag);
    if (list == NULL)
        return NULL;
    entry = model_entry(build, list);
    progress("compiling the model");
    if (!compile(build))
        return NULL;
    built = arena_printf(build->arena, "%s/model.so", build->folder);
    library = dlopen(built, RTLD_NOW);
    if (library == NULL)
        diag_error(build->diag, "hgum", NULL, "cannot load the model: %s", dlerror());
    else
        store(build, built, entry, list);
    return library;
}

bool model_load(struct arena *arena, const struct model_plan *plan, struct loaded_model *model,
                struct diag *diag)
{
    struct build build = {.arena = arena, .diag = diag, .plan = plan};
    void *library;

    if (!sources_gather(arena, plan, &build.sources, diag) || !runtime_load(arena, &build.runtime, diag))
        return false;
    build.cache = cache_folder(arena, "models", diag);
    if (build.cache == NULL)
        return false;
    build.key = first_key(&build);
    library = load_cached(&build);
    if (library == NULL)
        library = build_and_load(&build);
    if (library == NULL)
        return false;
    model->calls = dlsym(library, "hgum_model_calls");
    model->codec = dlsym(library, "hgum_codec_calls");
    return true;
}

bool trace_is_writable(const char *path, struct diag *diag)
{
    FILE *file = fopen(path, "w");

    if (file == NULL)
        diag_error(diag, path, NULL, "cannot write: %s", strerror(errno));
    return file != NULL && fclose(file) == 0;
}
