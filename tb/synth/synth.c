#include "tb/synth/synth.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/jobs.h"
#include "base/scratch.h"
#include "tb/synth/harness.h"
#include "tb/synth/timing.h"

/* One subject on one target. */
struct measurement {
    const struct subject *subject;
    const struct target *target;
    json_t *row;
    bool fits, placed;
};

struct flow {
    const char *dir;
    struct arena *arena;
    const struct synth_request *request;
    struct diag *diag;
    struct measurement *measurements;
    size_t count;
};

static const char *subject_dir(const struct flow *flow, const struct subject *subject)
{
    return arena_printf(flow->arena, "%s/%s", flow->dir, subject->name);
}

static const char *subject_file(const struct flow *flow, const struct subject *subject, const char *stem,
                                const char *extension)
{
    return arena_printf(flow->arena, "%s/%s.%s", subject_dir(flow, subject), stem, extension);
}

/* A tool in its subject's folder, which is all that YoWASP's tools can see. It logs to `stem`.log. */
static struct job tool_job(const struct flow *flow, const struct subject *subject, const struct words *argv,
                           const char *stem)
{
    return (struct job){
        .title = arena_printf(flow->arena, "%s: %s for %s", subject->name, argv->items[0], stem),
        .program = {.argv = argv->items,
                    .package = argv->items[0],
                    .dir = subject_dir(flow, subject),
                    .log = subject_file(flow, subject, stem, "log")},
    };
}

static json_t *read_report(const char *path, struct diag *diag)
{
    json_error_t error;
    json_t *report = json_load_file(path, 0, &error);

    if (report == NULL)
        diag_error(diag, path, NULL, "%s", error.text);
    return report;
}

static bool write_script(const struct flow *flow, const struct subject *subject, const char *stem,
                         const char *script)
{
    struct output *output = output_new(flow->arena);

    verbatim(output_file(output, arena_printf(flow->arena, "%s.ys", stem)), script);
    return output_commit(output, subject_dir(flow, subject), flow->diag);
}

/* The tools write what they like in a subject's folder, so it must be new, empty or from an earlier run. */
static bool folders_are_free(const struct flow *flow)
{
    for (size_t i = 0; i < flow->request->subject_count; i++) {
        const struct subject *subject = &flow->request->subjects[i];

        if (access(subject_file(flow, subject, "elaboration", "ys"), F_OK) != 0 &&
            rmdir(subject_dir(flow, subject)) != 0 && errno != ENOENT) {
            diag_error(flow->diag, subject_dir(flow, subject), NULL,
                       "hgum did not write this, and will not write over it; choose another --work");
            return false;
        }
    }
    return true;
}

/* Writes the design to rtl/, and lists its sources as a subject's folder sees them. */
static bool write_design(const struct flow *flow, struct words *sources)
{
    const struct synth_request *request = flow->request;
    const char *dir = arena_printf(flow->arena, "%s/rtl", flow->dir);
    struct output *output = output_new(flow->arena);
    char *list;
    char *rest;

    if (!design_emit(flow->arena, output, request->design, flow->diag) ||
        !output_spares_users_files(output, dir, flow->diag) || !output_commit(output, dir, flow->diag))
        return false;
    list = file_read(flow->arena, arena_printf(flow->arena, "%s/%s.f", dir, request->design->options.name),
                     NULL, flow->diag);
    if (list == NULL)
        return false;
    for (char *name = strtok_r(list, "\n", &rest); name != NULL; name = strtok_r(NULL, "\n", &rest))
        words_add(flow->arena, sources, arena_printf(flow->arena, "../rtl/%s", name), NULL);
    for (size_t i = 0; i < request->user_files.count; i++)
        words_add(flow->arena, sources, request->user_files.items[i], NULL);
    return true;
}

/* Leaves each subject as module.il, and its ports as ports.json. */
static bool elaborate(const struct flow *flow, const struct words *sources)
{
    struct jobs jobs = {0};

    for (size_t i = 0; i < flow->request->subject_count; i++) {
        const struct subject *subject = &flow->request->subjects[i];
        struct words argv = {0};

        if (!write_script(flow, subject, "elaboration",
                          arena_printf(flow->arena,
                                       "hierarchy -top %s%s\nrename -top %s\nwrite_rtlil module.il\n"
                                       "blackbox *\nwrite_json ports.json\n",
                                       subject->module, subject->parameters, subject->module)))
            return false;
        words_add(flow->arena, &argv, "yosys", "-Q", "-f", "verilog -sv -defer -I ../rtl", "-s",
                  "elaboration.ys", NULL);
        for (size_t j = 0; j < sources->count; j++)
            words_add(flow->arena, &argv, sources->items[j], NULL);
        jobs_add(flow->arena, &jobs, tool_job(flow, subject, &argv, "elaboration"));
        jobs.items[i].title = NULL;
    }
    return jobs_run(flow->arena, &jobs, flow->request->jobs, flow->diag);
}

static bool write_harness(const struct flow *flow, const struct subject *subject)
{
    json_t *netlist = read_report(subject_file(flow, subject, "ports", "json"), flow->diag);
    json_t *ports = json_object_get(netlist_module(netlist, subject->module), "ports");
    struct output *output = output_new(flow->arena);
    const bool written = netlist != NULL && harness_emit(output, subject->module, ports, flow->diag) &&
                         output_commit(output, subject_dir(flow, subject), flow->diag);

    json_decref(netlist);
    return written;
}

/* Leaves each measurement's netlist as TARGET.json. A target that can be placed gets the harness. */
static bool synthesize(const struct flow *flow)
{
    struct jobs jobs = {0};

    for (size_t i = 0; i < flow->count; i++) {
        const struct subject *subject = flow->measurements[i].subject;
        const struct target *target = flow->measurements[i].target;
        const bool harness = target->placers[0] != NULL;
        const char *synth =
            arena_printf(flow->arena, "%s -top %s", target->synth, harness ? HARNESS_TOP : subject->module);
        const char *steps = target->widen_at == NULL
                                ? synth
                                : arena_printf(flow->arena, "%s -run :%s\nhierarchy\n%s -run %s:", synth,
                                               target->widen_at, synth, target->widen_at);
        const char *script =
            arena_printf(flow->arena, "read_rtlil module.il\n%s%s\nwrite_json %s.json\n",
                         harness ? "read_verilog -sv " HARNESS_FILES "\n" : "", steps, target->name);
        struct words argv = {0};

        if ((harness && !write_harness(flow, subject)) || !write_script(flow, subject, target->name, script))
            return false;
        words_add(flow->arena, &argv, "yosys", "-Q", "-s", arena_printf(flow->arena, "%s.ys", target->name),
                  NULL);
        jobs_add(flow->arena, &jobs, tool_job(flow, subject, &argv, target->name));
    }
    return jobs_run(flow->arena, &jobs, flow->request->jobs, flow->diag);
}

static bool fits_with_harness(const struct target *target, const json_t *netlist)
{
    json_t *cells = json_object();
    bool fits = true;

    netlist_count_cells(netlist, HARNESS_TOP, cells);
    for (enum resource resource = 0; resource < RESOURCE_COUNT; resource++)
        fits = fits && target_amount(target, cells, resource) <= target->holds[resource];
    json_decref(cells);
    return fits;
}

static bool count_area(const struct flow *flow, struct measurement *m)
{
    json_t *netlist = read_report(subject_file(flow, m->subject, m->target->name, "json"), flow->diag);
    json_t *cells;

    if (netlist == NULL)
        return false;
    cells = json_object();
    netlist_count_cells(netlist, m->subject->module, cells);
    json_object_update_new(
        m->row, json_pack("{ss ss sI sI sI so sn}", "module", m->subject->name, "target", m->target->name,
                          "logic", target_amount(m->target, cells, RESOURCE_LOGIC), "flip_flops",
                          target_amount(m->target, cells, RESOURCE_FLIP_FLOPS), "ram_bits",
                          target_amount(m->target, cells, RESOURCE_RAM_BITS), "cells", cells, "mhz"));
    m->fits = fits_with_harness(m->target, netlist);
    json_decref(netlist);
    return true;
}

/* The nextpnr to run, or NULL and a note in the row. */
static const char *choose_placer(const struct flow *flow, const struct measurement *m)
{
    if (!m->fits) {
        json_object_set_new(m->row, "note", json_string("does not fit the device"));
        return NULL;
    }
    for (const char *const *name = m->target->placers; *name != NULL; name++) {
        if (program_find(flow->arena, *name) != NULL)
            return *name;
    }
    json_object_set_new(m->row, "note",
                        json_sprintf("for the clock rate, run: %s", m->target->placer_source));
    return NULL;
}

static const char *seed_stem(const struct flow *flow, const struct target *target, unsigned seed)
{
    return arena_printf(flow->arena, "%s-seed%u", target->name, seed);
}

static struct job placement_job(const struct flow *flow, const struct measurement *m, const char *placer,
                                unsigned seed)
{
    const char *stem = seed_stem(flow, m->target, seed);
    struct words argv = {0};

    words_add(flow->arena, &argv, placer, "--json", arena_printf(flow->arena, "%s.json", m->target->name),
              "--freq", "200", "--timing-allow-fail", "--seed", arena_printf(flow->arena, "%u", seed),
              "--report", arena_printf(flow->arena, "%s.json", stem), NULL);
    for (const char *const *word = m->target->device; *word != NULL; word++)
        words_add(flow->arena, &argv, *word, NULL);
    return tool_job(flow, m->subject, &argv, stem);
}

static bool place_and_route(const struct flow *flow)
{
    struct jobs jobs = {0};

    for (size_t i = 0; i < flow->count; i++) {
        struct measurement *m = &flow->measurements[i];
        const char *placer;

        if (!count_area(flow, m))
            return false;
        if (m->target->placers[0] == NULL || flow->request->seeds == 0)
            continue;
        placer = choose_placer(flow, m);
        m->placed = placer != NULL;
        for (unsigned seed = 1; m->placed && seed <= flow->request->seeds; seed++)
            jobs_add(flow->arena, &jobs, placement_job(flow, m, placer, seed));
    }
    return jobs_run(flow->arena, &jobs, flow->request->jobs, flow->diag);
}

static bool read_timing(const struct flow *flow, const struct measurement *m)
{
    json_t *reports = json_array();
    bool complete = true;

    for (unsigned seed = 1; complete && seed <= flow->request->seeds; seed++) {
        const char *path = subject_file(flow, m->subject, seed_stem(flow, m->target, seed), "json");

        complete = json_array_append_new(reports, read_report(path, flow->diag)) == 0;
    }
    if (complete)
        timing_summarise(m->row, reports);
    json_decref(reports);
    return complete;
}

static void plan(struct flow *flow, json_t *rows)
{
    const struct synth_request *request = flow->request;

    flow->measurements =
        arena_alloc(flow->arena, request->subject_count * TARGET_COUNT, sizeof *flow->measurements);
    for (size_t t = 0; t < TARGET_COUNT; t++) {
        for (size_t s = 0; request->wanted[t] && s < request->subject_count; s++) {
            json_t *row = json_object();

            json_array_append_new(rows, row);
            flow->measurements[flow->count++] =
                (struct measurement){.subject = &request->subjects[s], .target = &targets[t], .row = row};
        }
    }
}

json_t *synth_measure(struct arena *arena, const struct synth_request *request, struct diag *diag)
{
    struct flow flow = {.arena = arena, .request = request, .diag = diag};
    struct words sources = {0};
    json_t *rows = json_array();
    bool measured;

    plan(&flow, rows);
    flow.dir = request->dir != NULL ? request->dir : scratch_folder(arena, NULL, diag);
    measured = flow.dir != NULL && program_require(arena, "yosys", "yosys", diag) != NULL &&
               folders_are_free(&flow) && write_design(&flow, &sources) && elaborate(&flow, &sources) &&
               synthesize(&flow) && place_and_route(&flow);
    for (size_t i = 0; measured && i < flow.count; i++)
        measured = !flow.measurements[i].placed || read_timing(&flow, &flow.measurements[i]);
    scratch_remove();
    if (measured)
        return rows;
    json_decref(rows);
    return NULL;
}
