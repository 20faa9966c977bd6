#include "tb/model/sources.h"

#include <libgen.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "gen/text/names.h"
#include "gen/vhdl/vhdl.h"
#include "tb/model/generated.h"
#include "tb/model/ghdl.h"
#include "tb/model/port_watch.h"
#include "tb/model/sender_inputs.h"
#include "tb/model/tag_names.h"
#include "tb/model/whole_loop.h"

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

    if (access(arena_printf(arena, "%s/%s.f", folder, name), R_OK) != 0) {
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
                          const char *folder, bool has_vhdl, struct diag *diag)
{
    struct output *own = output_new(arena);
    size_t size;

    if (!design_emit(arena, own, design, diag))
        return false;
    if (has_vhdl)
        emit_vhdl(arena, own, design);
    for (size_t i = 0; i < output_count(own); i++)
        verbatim(output_file(files, arena_printf(arena, "%s/%s", folder, output_name(own, i))),
                 output_text(own, i, &size));
    return true;
}

static void tap(struct writer *w, const struct design *design, const char *module, const char *signal)
{
    line(w, "bind %s_%s hgum_tap #($bits(%s)) hgum_tap_%s (%s);", design->options.name, module, signal,
         signal, signal);
}

/* Says which of the plan's designs a module is of. With "$extends", two may have one fingerprint. */
static void tap_index(struct writer *w, const struct design *design, size_t index, const char *module,
                      const char *name)
{
    line(w, "bind %s_%s hgum_tap #(32) hgum_tap_%s (32'd%zu);", design->options.name, module, name, index);
}

static void tap_engine(struct arena *arena, struct writer *w, const struct design *design, size_t index,
                       const char *module, const char *bus, const char *tokens)
{
    static const char *const own[] = {"FRAMED", "aclk", "aresetn", "error", "rom_addr"};
    static const char *const stream[] = {"tvalid", "tready", "tdata", "tlast", "tuser", "tid"};

    tap_index(w, design, index, module, "DESIGN");
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        tap(w, design, module, own[i]);
    for (size_t i = 0; i < sizeof stream / sizeof *stream - (design->options.id_bits == 0); i++) {
        tap(w, design, module, arena_printf(arena, "%s_%s", bus, stream[i]));
        tap(w, design, module, arena_printf(arena, "%s_%s", tokens, stream[i]));
    }
    tap(w, design, module, arena_printf(arena, "%s_tkeep", bus));
    tap(w, design, module, arena_printf(arena, "%s_tdest", tokens));
}

static void tap_ports(struct writer *w, const struct channels *channels, size_t index, bool is_sender)
{
    const struct design *design = channels->design;

    tap_index(w, design, index, is_sender ? "sender" : "receiver", "PORTS");
    tap(w, design, is_sender ? "sender" : "receiver", "aclk");
    emit_port_watch(w, channels, is_sender);
}

static void tap_whole(struct writer *w, const struct channels *channels, size_t index)
{
    tap_ports(w, channels, index, false);
    tap(w, channels->design, "sender", "error");
    for (size_t i = 0; i < channels->count; i++)
        if (!channels->list[i]->is_hidden)
            tap(w, channels->design, "receiver", channels->list[i]->valid);
}

/* The harness finds these signals by name, wherever in a kernel their module is. */
static void emit_taps(struct arena *arena, struct writer *w, const struct design *design, size_t index)
{
    tap_engine(arena, w, design, index, "des", "s_axis", "m_tok");
    tap_engine(arena, w, design, index, "ser", "m_axis", "s_tok");
    tap(w, design, "ser", "buffer_fill");
    tap(w, design, "receiver", "done_valid");
    tap(w, design, "receiver", "done_error");
    tap(w, design, "receiver", "done_ready");
    tap(w, design, "sender", "abort_valid");
}

static void tap_sender(struct arena *arena, struct writer *w, const struct channels *channels,
                       bool with_inputs)
{
    const struct sender_inputs inputs = sender_inputs_of(arena, channels);

    for (size_t i = 0; with_inputs && i < inputs.count; i++)
        if (strcmp(inputs.items[i].name, "abort_valid") != 0)
            tap(w, channels->design, "sender", inputs.items[i].name);
    for (size_t i = 0; i < channels->count; i++)
        if (!channels->list[i]->is_hidden)
            tap(w, channels->design, "sender", channels->list[i]->ready);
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
    struct words *words = &sources->arguments;

    output_ship(sources->files, "hgum_rig.sv");
    words_add(arena, words, "hgum_rig.sv", arena_printf(arena, "-DDES=%s_des", options->name),
              arena_printf(arena, "-DSER=%s_ser", options->name),
              arena_printf(arena, "-DBUS_BYTES=%u", options->bus_bytes),
              arena_printf(arena, "-DTOKEN_BYTES=%u", design->tree->options.token_bytes),
              arena_printf(arena, "-DTAG_BITS=%u", design->tree->tag_bits),
              arena_printf(arena, "-DUSER_BITS=%u", design->tuser_bits),
              arena_printf(arena, "-DERROR_BITS=%d", HGUM_ERROR_BITS),
              arena_printf(arena, "-DDES_ADDR_BITS=%u", design->des->addr_bits),
              arena_printf(arena, "-DSER_ADDR_BITS=%u", design->ser->addr_bits),
              arena_printf(arena, "-DFILL_BITS=%u", bits_for(design->buffer_depth - 1)), NULL);
    if (options->id_bits != 0)
        words_add(arena, words, arena_printf(arena, "-DID_BITS=%u", options->id_bits), NULL);
    add_codec(arena, sources->files, options->name);
}

static bool add_kernel(struct arena *arena, struct words *words, const struct model_plan *plan,
                       struct diag *diag)
{
    const bool has_vhdl = plan_has_vhdl(plan);

    for (size_t i = 0; !has_vhdl && i < plan->params.count; i++)
        words_add(arena, words, arena_printf(arena, "-G%s", plan->params.items[i]), NULL);
    for (size_t i = 0; i < plan->files.count; i++) {
        const char *path = absolute_path(arena, plan->files.items[i]);

        if (file_read(arena, plan->files.items[i], NULL, diag) == NULL)
            return false;
        if (!is_vhdl(path))
            words_add(arena, words, arena_printf(arena, "-I%s", dirname(arena_printf(arena, "%s", path))),
                      path, NULL);
    }
    if (has_vhdl)
        words_add(arena, words, GHDL_OUTPUT, NULL);
    return true;
}

static bool add_design(struct arena *arena, const struct model_plan *plan, size_t index,
                       struct sources *sources, struct diag *diag)
{
    const struct design *design = plan->designs[index];
    const char *folder = arena_printf(arena, "design%zu", index);
    const char *bound = arena_printf(arena, "bound%zu.sv", index);
    struct writer *w = output_file(sources->files, bound);
    const unsigned errors = diag->errors;
    const struct whole *whole = whole_ports(arena, design, diag);

    if (diag->errors != errors)
        return false;
    words_add(arena, &sources->arguments, arena_printf(arena, "-I%s", folder), "-F",
              arena_printf(arena, "%s/%s.f", folder, design->options.name), bound, NULL);
    if (plan_has_vhdl(plan))
        words_add(arena, &sources->arguments,
                  arena_printf(arena, "%s/%s_vhdl.v", folder, design->options.name), NULL);
    emit_tag_names(w, design);
    if (plan->top != NULL)
        emit_taps(arena, w, design, index);
    if (plan->top != NULL && !design->options.tokens.field_tokens) {
        const struct channels *channels =
            whole != NULL ? whole->channels : channels_build(arena, design, diag);

        if (channels == NULL)
            return false;
        tap_ports(w, channels, index, true);
        if (whole != NULL)
            tap_whole(w, channels, index);
        else
            tap(w, design, "receiver", "tok_flawed");
        if (whole != NULL || plan->taps_senders)
            tap_sender(arena, w, channels, plan->taps_senders);
    }
    if (index == 0 && plan->generated != NULL)
        return add_folder(arena, sources->files, plan->generated, design->options.name, diag) &&
               generated_matches(arena, plan->generated, design, diag);
    return add_generated(arena, sources->files, design, folder, plan_has_vhdl(plan), diag);
}

static void add_options(struct arena *arena, struct words *words, const char *top)
{
    words_add(arena, words, "--vpi", "--top-module", top, "--prefix", "Vmodel", "--Mdir", ".", "--no-MMD",
              "--output-split", "0", "--no-timing", "--timescale", "1ns/1ps", "--assert", "--x-assign",
              "unique", "--x-initial", "unique", "-Wno-fatal", "-Wno-lint", "-Wno-style", "-Wwarn-UNDRIVEN",
              NULL);

    /* Even for a run with no waveform: tracing keeps more signals, which changes what a seed gives each. */
    words_add(arena, words, "--trace", "--no-trace-params", "--trace-max-width", "4096", NULL);

    /* Verilator 5.006 writes past a signal as it sets it to a wide constant, unless it does so word by word.
     */
    words_add(arena, words, "--expand-limit", "1000000", NULL);

    /* A wide signal is then copied in a loop, which is quicker to compile and, once vectorized, to run. */
    words_add(arena, words, "--reloop-limit", "4", NULL);
}

bool sources_gather(struct arena *arena, const struct model_plan *plan, struct sources *sources,
                    struct diag *diag)
{
    static const char *const shims[] = {"hgum_model.cpp", "hgum_model.h",     "hgum_model.mk",
                                        "hgum_tap.sv",    "hgum_verilated.h", "hgum_port_watch.sv"};

    *sources =
        (struct sources){.files = output_new(arena), .top = plan->top != NULL ? plan->top : "hgum_rig"};
    for (size_t i = 0; i < sizeof shims / sizeof *shims; i++)
        output_ship(sources->files, shims[i]);
    add_options(arena, &sources->arguments, sources->top);
    words_add(arena, &sources->arguments, "hgum_tap.sv", "hgum_port_watch.sv", NULL);
    for (size_t i = 0; i < plan->design_count; i++)
        if (!add_design(arena, plan, i, sources, diag))
            return false;
    if (plan->loop != NULL) {
        emit_whole_loop(output_file(sources->files, WHOLE_LOOP_TOP ".sv"), plan->loop, plan->loop_form);
        words_add(arena, &sources->arguments, WHOLE_LOOP_TOP ".sv", NULL);
    }
    for (size_t i = 0; i < plan->defines.count; i++)
        words_add(arena, &sources->arguments, arena_printf(arena, "-DHGUM_%s", plan->defines.items[i]), NULL);
    for (size_t i = 0; i < plan->shipped.count; i++) {
        output_ship(sources->files, plan->shipped.items[i]);
        words_add(arena, &sources->arguments, plan->shipped.items[i], NULL);
    }
    if (plan->top != NULL)
        return add_kernel(arena, &sources->arguments, plan, diag);
    add_rig(arena, sources, plan->designs[0]);
    return true;
}
