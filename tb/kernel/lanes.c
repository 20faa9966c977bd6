#include "tb/kernel/lanes.h"

#include <inttypes.h>
#include <string.h>

#include "tb/model/ghdl.h"

/* Where a silence ends every turn, it lasts this many cycles, or a hundredth of --patience if that is more.
 */
#define USUAL_SILENCE 1000

/* A lane must be skipped before the harness takes its silence for a hang. */
static uint64_t lane_patience(uint64_t patience, bool one_reply_each)
{
    const uint64_t usual = patience / 100 > USUAL_SILENCE ? patience / 100 : USUAL_SILENCE;

    return !one_reply_each && usual < patience / 2 ? usual : patience / 2;
}

/* Verilator sets only the top module's parameters, so the rig has one for each of the kernel's. GHDL
 * sets a VHDL kernel's itself. */
static void pass_params_on(struct arena *arena, struct model_plan *model)
{
    const char *parameters = "";
    const char *overrides = "";
    struct words params = {0};

    for (size_t i = 0; !plan_has_vhdl(model) && i < model->params.count; i++) {
        const char *param = model->params.items[i];
        const char *name = arena_printf(arena, "%.*s", (int)strcspn(param, "="), param);

        parameters = arena_printf(arena, "%s, parameter KERNEL_%s = 0", parameters, name);
        overrides = arena_printf(arena, "%s%s.%s(KERNEL_%s)", overrides, i == 0 ? "" : ", ", name, name);
        words_add(arena, &params, arena_printf(arena, "KERNEL_%s", param), NULL);
    }
    words_add(arena, &model->defines, arena_printf(arena, "KERNEL_PARAMETERS=%s", parameters),
              arena_printf(arena, "KERNEL_OVERRIDES=%s", overrides), NULL);
    if (!plan_has_vhdl(model))
        model->params = params;
}

/* The rig has each further clock and reset as a port, for all copies. */
static void pass_sides_on(struct arena *arena, struct kernel_plan *plan)
{
    const char *ports = "";
    const char *connections = "";

    for (size_t i = 0; i < plan->sides.count; i++) {
        ports = arena_printf(arena, "%sinput wire %s, ", ports, plan->sides.drives[i].name);
        connections = arena_printf(arena, "%s.%s, ", connections, plan->sides.drives[i].name);
    }
    words_add(arena, &plan->model.defines, arena_printf(arena, "SIDE_PORTS=%s", ports),
              arena_printf(arena, "SIDE_CONNECTIONS=%s", connections), NULL);
}

void lanes_copy_kernel(struct arena *arena, struct kernel_plan *plan, bool one_reply_each)
{
    const struct design_options *options = &plan->request->options;
    struct model_plan *model = &plan->model;

    if (options->lanes == 0)
        return;
    pass_sides_on(arena, plan);
    pass_params_on(arena, model);
    words_add(arena, &model->defines, arena_printf(arena, "OVERLAP=%d", one_reply_each),
              arena_printf(arena, "MANY_REPLIES=%d", !one_reply_each),
              arena_printf(arena, "PATIENCE=%" PRIu64, lane_patience(plan->patience, one_reply_each)), NULL);
    words_add(arena, &model->defines, arena_printf(arena, "KERNEL=%s", model->top),
              arena_printf(arena, "LANES_MODULE=%s_lanes", options->name),
              arena_printf(arena, "LANES=%u", options->lanes),
              arena_printf(arena, "BUS_BYTES=%u", options->outer_bytes),
              arena_printf(arena, "LANE_BYTES=%u", options->bus_bytes), NULL);
    if (options->id_bits != 0)
        words_add(arena, &model->defines, arena_printf(arena, "ID_BITS=%u", options->id_bits), NULL);
    words_add(arena, &model->shipped, "hgum_lanes_rig.sv", NULL);
    model->wrapped = model->top;
    model->top = "hgum_lanes_rig";
}
