#include "tb/model/ghdl.h"

#include <string.h>

#include "base/files.h"
#include "gen/vhdl/vhdl.h"
#include "gen/wiring/board.h"

#define END "endmodule\n"

bool plan_has_vhdl(const struct model_plan *plan)
{
    for (size_t i = 0; i < plan->files.count; i++)
        if (is_vhdl(plan->files.items[i]))
            return true;
    return false;
}

/* For each component that has no entity, GHDL prints a module with only ports. Verilog gives the real one. */
static void copy_without_stubs(struct writer *w, char *verilog)
{
    for (char *end; (end = strstr(verilog, "\n" END)) != NULL; verilog = end + strlen("\n" END)) {
        *end = '\0';
        if (strchr(verilog, ';') != strrchr(verilog, ';')) {
            verbatim(w, verilog);
            verbatim(w, "\n" END);
        }
    }
}

/* The generated top for a board, KERNEL_board.sv, is the one module that may stand above VHDL. */
static const char *top_entity(struct arena *arena, const struct model_plan *plan)
{
    const char *ending = strrchr(plan->top, '_');

    for (size_t i = 0; ending != NULL && strcmp(ending, BOARD_ENDING) == 0 && i < plan->files.count; i++)
        if (has_extension(plan->files.items[i], ".sv") && strstr(plan->files.items[i], plan->top) != NULL)
            return arena_printf(arena, "%.*s", (int)(ending - plan->top), plan->top);
    return plan->wrapped != NULL ? plan->wrapped : plan->top;
}

static struct words ghdl_command(struct arena *arena, const struct model_plan *plan)
{
    struct words words = {0};

    words_add(arena, &words, "ghdl", "--synth", "--std=08", "--mb-comments", "-Wno-binding", "--no-formal",
              "--out=verilog", NULL);
    for (size_t i = 0; i < plan->params.count; i++)
        words_add(arena, &words, arena_printf(arena, "-g%s", plan->params.items[i]), NULL);
    for (size_t i = 0; i < plan->design_count; i++)
        words_add(arena, &words,
                  arena_printf(arena, "design%zu/%s_pkg.vhd", i, plan->designs[i]->options.name), NULL);
    for (size_t i = 0; i < plan->files.count; i++)
        if (is_vhdl(plan->files.items[i]))
            words_add(arena, &words, absolute_path(arena, plan->files.items[i]), NULL);
    words_add(arena, &words, "-e", top_entity(arena, plan), NULL);
    return words;
}

bool ghdl_translate(struct arena *arena, const struct model_plan *plan, const char *folder, struct diag *diag)
{
    struct program ghdl = {.argv = ghdl_command(arena, plan).items,
                           .package = "ghdl",
                           .dir = folder,
                           .log = arena_printf(arena, "%s/log", folder),
                           .output = arena_printf(arena, "%s/ghdl.v", folder)};
    struct output *files = output_new(arena);
    struct writer *w = output_file(files, GHDL_OUTPUT);
    char *verilog;

    progress("running GHDL");
    if (!program_run(arena, &ghdl, diag) || (verilog = file_read(arena, ghdl.output, NULL, diag)) == NULL)
        return false;

    /* A name in VHDL may be one of SystemVerilog's words. */
    line(w, "`begin_keywords \"1364-2005\"");
    copy_without_stubs(w, verilog);
    line(w, "`end_keywords");
    return output_commit(files, folder, diag);
}
