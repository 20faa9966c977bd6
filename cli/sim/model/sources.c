#include "cli/sim/model/sources.h"

#include <libgen.h>
#include <string.h>

#include "cli/sim/folders.h"
#include "cli/sim/model/generated.h"
#include "cli/sim/model/tag_names.h"
#include "gen/text/names.h"

static bool is_source(const char *name)
{
    static const char *const extensions[] = {".c", ".h", ".f", ".v", ".vh", ".sv", ".svh"};

    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (has_extension(name, extensions[i]))
            return true;
    return false;
}

static bool add_folder(struct arena *arena, struct output *files, const char *folder, const char *name,
                       struct diag *diag)
{
    const struct words names = folder_names(arena, folder);

    if (file_read(arena, arena_printf(arena, "%s/%s.f", folder, name), NULL, NULL) == NULL) {
        diag_error(diag, folder, NULL, "there is no %s.f here; give the --name that hgum gen had", name);
        return false;
    }
    for (size_t i = 0; i < names.count; i++) {
        if (!is_source(names.items[i]))
            continue;
        const char *text = file_read(arena, arena_printf(arena, "%s/%s", folder, names.items[i]), NULL, diag);
        if (text == NULL)
            return false;
        verbatim(output_file(files, arena_printf(arena, "design0/%s", names.items[i])), text);
    }
    return true;
}

static bool add_generated(struct arena *arena, struct output *files, const struct design *design,
                          const char *folder, struct diag *diag)
{
    struct output *own = output_new(arena);
    size_t size;

    if (!design_emit(arena, own, design, diag))
        return false;
    for (size_t i = 0; i < output_count(own); i++)
        verbatim(output_file(files, arena_printf(arena, "%s/%s", folder, output_name(own, i))),
                 output_text(own, i, &size));
    return true;
}

static void expose(struct writer *w, const char *module, const char *suffix, const char *const *signals)
{
    for (; *signals != NULL; signals++)
        line(w, "public_flat_rd -module \"%s%s\" -var \"%s\"", module, suffix, *signals);
}

/* The harness finds these signals by name, wherever an engine is. */
static void add_config(struct output *files, const struct model_plan *plan)
{
    static const char *const engine[] = {"FINGERPRINT", "FRAMED",      "aresetn",  "s_axis_t*",
                                         "m_axis_t*",   "s_tok_t*",    "m_tok_t*", "error",
                                         "rom_addr",    "buffer_fill", NULL};
    static const char *const receiver[] = {"done_valid", "done_ready", NULL};
    static const char *const sender[] = {"abort_valid", NULL};
    static const char *const kernel[] = {"aclk", "aresetn", "s_axis_t*", "m_axis_t*", NULL};
    struct writer *w = output_file(files, "public.vlt");

    line(w, "`verilator_config");
    for (size_t i = 0; i < plan->design_count; i++) {
        expose(w, plan->designs[i]->options.name, "_des", engine);
        expose(w, plan->designs[i]->options.name, "_ser", engine);
        expose(w, plan->designs[i]->options.name, "_receiver", receiver);
        expose(w, plan->designs[i]->options.name, "_sender", sender);
    }
    if (plan->top != NULL)
        expose(w, plan->top, "", kernel);
}

static void add_codec(struct arena *arena, struct output *files, const char *name)
{
    struct writer *w = output_file(files, "codec_parts.h");

    line(w, "#include \"design0/%s.c\"", name);
    line(w, "#include \"design0/%s_tokens.c\"", name);
    line(w, "#define NAMED(word) %s_##word", name);
    line(w, "#define NAMED_FINGERPRINT %s_FINGERPRINT", name_upper(arena, name));
    output_ship(files, "hgum_recode.h");
    output_ship(files, "hgum_recode.c");
}

static void add_rig(struct arena *arena, struct sources *sources, const struct design *design)
{
    const struct design_options *options = &design->options;
    struct words *words = &sources->verilator;

    output_ship(sources->files, "hgum_rig.sv");
    output_ship(sources->files, "hgum_rig.vlt");
    words_add(arena, words, "hgum_rig.vlt", "hgum_rig.sv", "--top-module", "hgum_rig",
              arena_printf(arena, "-DDES=%s_des", options->name),
              arena_printf(arena, "-DSER=%s_ser", options->name),
              arena_printf(arena, "-DBUS_BYTES=%u", options->bus_bytes),
              arena_printf(arena, "-DTOKEN_BYTES=%u", design->tree->options.token_bytes),
              arena_printf(arena, "-DTAG_BITS=%u", design->tree->tag_bits),
              arena_printf(arena, "-DUSER_BITS=%u", design->tuser_bits), NULL);
    if (options->id_bits != 0)
        words_add(arena, words, arena_printf(arena, "-DID_BITS=%u", options->id_bits), NULL);
    add_codec(arena, sources->files, options->name);
}

static bool add_kernel(struct arena *arena, struct words *words, const struct model_plan *plan,
                       struct diag *diag)
{
    words_add(arena, words, "--top-module", plan->top, NULL);
    for (size_t i = 0; i < plan->params.count; i++)
        words_add(arena, words, arena_printf(arena, "-G%s", plan->params.items[i]), NULL);
    for (size_t i = 0; i < plan->files.count; i++) {
        const char *path = absolute_path(arena, plan->files.items[i]);

        if (file_read(arena, plan->files.items[i], NULL, diag) == NULL)
            return false;
        words_add(arena, words, arena_printf(arena, "-I%s", dirname(arena_printf(arena, "%s", path))), path,
                  NULL);
    }
    return true;
}

static bool add_design(struct arena *arena, const struct model_plan *plan, size_t index,
                       struct sources *sources, struct diag *diag)
{
    const struct design *design = plan->designs[index];
    const char *folder = arena_printf(arena, "design%zu", index);

    words_add(arena, &sources->verilator, arena_printf(arena, "-I%s", folder), "-F",
              arena_printf(arena, "%s/%s.f", folder, design->options.name), NULL);
    if (plan->traces) {
        const char *name = arena_printf(arena, "tag_names%zu.sv", index);

        emit_tag_names(output_file(sources->files, name), design);
        words_add(arena, &sources->verilator, name, NULL);
    }
    if (index == 0 && plan->generated != NULL)
        return add_folder(arena, sources->files, plan->generated, design->options.name, diag) &&
               generated_matches(arena, plan->generated, design, diag);
    return add_generated(arena, sources->files, design, folder, diag);
}

bool sources_gather(struct arena *arena, const struct model_plan *plan, struct sources *sources,
                    struct diag *diag)
{
    *sources = (struct sources){.files = output_new(arena)};
    words_add(arena, &sources->verilator, "verilator", "--cc", "--prefix", "Vmodel", "--Mdir",
              VERILATED_FOLDER, "--output-split", "0", "--no-timing", "--timescale", "1ns/1ps", "--assert",
              "--x-assign", "unique", "--x-initial", "unique", "-Wno-fatal", "-Wno-lint", "-Wno-style",
              "public.vlt", NULL);
    if (plan->traces)
        words_add(arena, &sources->verilator, "--trace", "--no-trace-params", "--trace-max-width", "4096",
                  NULL);
    output_ship(sources->files, "hgum_model.h");
    output_ship(sources->files, "hgum_model.cpp");
    add_config(sources->files, plan);
    for (size_t i = 0; i < plan->design_count; i++)
        if (!add_design(arena, plan, i, sources, diag))
            return false;
    if (plan->top != NULL)
        return add_kernel(arena, &sources->verilator, plan, diag);
    add_rig(arena, sources, plan->designs[0]);
    return true;
}

/* The model's header declares each input as VL_IN8(&name,0,0) or the like. */
static void list_inputs(struct writer *w, const char *header)
{
    line(w, "#define MODEL_INPUTS(X) \\");
    for (const char *at = strstr(header, " VL_IN"); at != NULL; at = strstr(at + 1, " VL_IN")) {
        const char *name = at + strcspn(at, "&") + 1;

        line(w, "    X(%.*s) \\", (int)strcspn(name, ",)"), name);
    }
    blank(w);
}

bool sources_join(struct arena *arena, const struct model_plan *plan, const char *folder, struct diag *diag)
{
    const char *verilated = arena_printf(arena, "%s/" VERILATED_FOLDER, folder);
    const char *header = file_read(arena, arena_printf(arena, "%s/Vmodel.h", verilated), NULL, diag);
    const struct words names = folder_names(arena, verilated);
    struct output *output = output_new(arena);
    struct writer *w = output_file(output, "model_parts.h");

    if (header == NULL)
        return false;
    line(w, "#define MODEL_TRACES %d", plan->traces);
    list_inputs(w, header);
    for (size_t i = 0; i < names.count; i++)
        if (has_extension(names.items[i], ".cpp"))
            line(w, "#include \"" VERILATED_FOLDER "/%s\"", names.items[i]);
    return output_commit(output, folder, diag);
}

/* Verilator lists each file that it read as: S SIZE AND DATES "PATH" */
const char *sources_read_outside(struct arena *arena, const char *folder, struct diag *diag)
{
    const char *list = file_read(
        arena, arena_printf(arena, "%s/" VERILATED_FOLDER "/Vmodel__verFiles.dat", folder), NULL, diag);
    char *paths;

    if (list == NULL)
        return NULL;
    paths = arena_alloc(arena, strlen(list) + 1, 1);
    for (const char *at = strstr(list, "\nS "); at != NULL; at = strstr(at + 1, "\nS ")) {
        const char *path = at + strcspn(at, "\"") + 1;
        const char *text = arena_printf(arena, "%.*s\n", (int)strcspn(path, "\n") - 1, path);

        /* Verilator lists itself too, which the runtime's key covers. */
        if (path[0] == '/' && strstr(text, "/verilator_bin\n") == NULL)
            memcpy(paths + strlen(paths), text, strlen(text) + 1);
    }
    return paths;
}
