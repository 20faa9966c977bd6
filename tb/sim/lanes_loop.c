#include "tb/sim/lanes_loop.h"

#include "tb/kernel/lanes.h"
#include "tb/sim/ports_loop.h"

/* The token ports of all lanes' des, or of all their ser, as if they were one stream. */
static struct monitor merged_tokens(const struct kernel *kernel, bool serializers)
{
    struct monitor merged = {0};

    for (size_t i = 0; i < kernel->engine_count; i++) {
        const struct probe *probe = &kernel->engines[i].probe;
        const struct monitor *tokens = serializers ? &probe->in : &probe->out;
        const uint64_t latest = merged.latest_move;

        if (probe->serializes != serializers || tokens->first_move == 0)
            continue;
        if (merged.first_move == 0 || tokens->first_move < merged.first_move)
            merged = *tokens;
        merged.latest_move = latest > tokens->latest_move ? latest : tokens->latest_move;
    }
    return merged;
}

static bool add_paired(struct echo *echo, json_t *figures)
{
    const struct traffic *traffic = &echo->plan->traffic;
    const struct kernel *kernel = echo->kernel;

    json_object_set_new(figures, "lanes", json_integer(echo->plan->design->options.lanes));
    if (echo->plan->design->options.whole)
        return true;
    echo->dest = 1; /* hgum_lane_loop's `paired` */
    if (!echo_round(echo))
        return false;

    const struct monitor parsed = merged_tokens(kernel, false);
    const struct monitor taken = merged_tokens(kernel, true);
    const struct traffic written = as_written(traffic, &kernel->out);
    json_object_set_new(figures, "engines",
                        json_pack("{s:o, s:o}", "des", loop_rate(traffic, &kernel->in, &parsed), "ser",
                                  loop_rate(&written, &taken, &kernel->out)));
    return true;
}

static struct kernel_plan plan_engines(struct arena *arena, const struct loop_plan *plan)
{
    const struct design *design = plan->design;
    struct kernel_plan kernel = echo_plan(plan, "hgum_lane_loop");

    words_add(arena, &kernel.model.shipped, "hgum_lane_loop.sv", NULL);
    words_add(arena, &kernel.model.defines, "LOOP", arena_printf(arena, "DES=%s_des", design->options.name),
              arena_printf(arena, "SER=%s_ser", design->options.name),
              arena_printf(arena, "TOKEN_BYTES=%u", design->tree->options.token_bytes),
              arena_printf(arena, "TAG_BITS=%u", design->tree->tag_bits),
              arena_printf(arena, "USER_BITS=%u", design->tuser_bits), NULL);
    return kernel;
}

json_t *lanes_loop_run(struct arena *arena, const struct loop_plan *plan, struct diag *diag)
{
    struct kernel_plan kernel = plan->design->options.whole ? ports_loop_plan(arena, plan, LOOP_ONCE, diag)
                                                            : plan_engines(arena, plan);

    if (diag->errors != 0)
        return NULL;
    lanes_copy_kernel(arena, &kernel, true);
    return echo_run(arena, plan, &kernel, add_paired, diag);
}
