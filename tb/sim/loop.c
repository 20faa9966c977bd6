#include "tb/sim/loop.h"

#include <inttypes.h>
#include <stdlib.h>

#include "tb/bytes.h"
#include "tb/check/rig.h"
#include "tb/check/token_reader.h"
#include "tb/check/tokens.h"
#include "tb/sim/ports_loop.h"
#include "tb/statistics.h"
#include "tb/waveform.h"

/* From about this many tokens on, an optimised model wins back the time that it takes to build. A wide token
 * costs more to simulate. */
#define LONG_RUN(token_bytes) (3200000 / (16 + (token_bytes)))

struct loop {
    struct arena *arena;
    struct diag *diag;
    struct loop_plan plan;
    struct traffic written; /* by the latest run that ends with ser */
    struct loaded_model model;
    struct beats packets, tokens, frames;
    struct bytes *values; /* what must come back of each message; no data for a bad one */
    size_t refused;
    json_t *result;
};

static struct bytes message_at(const struct loop *loop, size_t index)
{
    return without_padding(loop->plan.design, HGUM_PREFIX, loop->plan.traffic.messages[index]);
}

static void make_tokens(struct loop *loop)
{
    for (size_t i = 0; i < loop->plan.traffic.count; i++) {
        const struct bytes message = message_at(loop, i);
        const size_t first = loop->tokens.queue.count;

        tokenize(loop->plan.design, HGUM_PREFIX, message.data, message.size, &loop->tokens);
        beats_draw_id(&loop->tokens, first, loop->plan.conditions.seed + i,
                      loop->plan.design->options.id_bits);
    }
}

/* A message that decodes may still not go round: its lengths may count bytes that an Open skips. */
static hgum_error serializer_verdict(const struct loop *loop, size_t first_token)
{
    const struct beats tokens = beats_message(&loop->tokens, first_token);
    struct token_reading reading = read_tokens(loop->plan.design->tree, &tokens);

    reading_free(&reading);
    return reading.error;
}

/* A captured message goes in as it is. Returns what must come back: no data for one that is refused. */
static struct bytes expect_captured(struct loop *loop, size_t index, size_t first_token, hgum_error verdict,
                                    struct bytes written)
{
    if (verdict == HGUM_OK && serializer_verdict(loop, first_token) == HGUM_OK)
        return written;
    if (loop->refused++ != 0)
        return (struct bytes){0};
    if (verdict == HGUM_OK)
        progress("%s: this message decodes, but the serializer refuses its tokens, which lack the bytes that "
                 "an Open skips",
                 loop->plan.traffic.names[index]);
    else
        progress("%s: this message is refused: %s; hgum decode lists every bad one, with its place",
                 loop->plan.traffic.names[index], hgum_error_text(verdict));
    return (struct bytes){0};
}

/* A value goes in as the generated C writes it. The generated encoder needs its structs filled, which the
 * generated decoder does. */
static bool make_packets(struct loop *loop)
{
    const struct traffic *traffic = &loop->plan.traffic;

    loop->values = arena_alloc(loop->arena, traffic->count, sizeof *loop->values);
    for (size_t i = 0, first_token = 0; i < traffic->count; i++) {
        const struct bytes message = message_at(loop, i);
        const struct recoded recoded =
            loop->model.codec->recode(HGUM_PREFIX, message.data, message.size, HGUM_PREFIX);
        const struct bytes written = bytes_copy(loop->arena, recoded_bytes(recoded));
        const struct bytes packet = traffic->is_captured ? traffic->messages[i] : written;
        const size_t first = loop->packets.queue.count;

        free(recoded.data);
        if (recoded.error != HGUM_OK && !traffic->is_captured) {
            diag_error(loop->diag, loop->plan.design->schema->path, NULL,
                       "the generated C refuses message %zu: %s", i + 1, hgum_error_text(recoded.error));
            return false;
        }
        loop->values[i] =
            traffic->is_captured ? expect_captured(loop, i, first_token, recoded.error, written) : message;
        first_token += beats_message(&loop->tokens, first_token).queue.count;
        beats_add_packet(&loop->packets, packet.data, packet.size);
        beats_draw_id(&loop->packets, first, loop->plan.conditions.seed + i,
                      loop->plan.design->options.id_bits);
    }
    return true;
}

/* Only the first engine sees the packets as they were sent. */
static json_t *rate_of(struct loop *loop, const struct rig *rig)
{
    const struct monitor *out = &rig->stages[rig->plan.last].probe.out;

    if (rig->plan.last == STAGE_SER)
        loop->written = as_written(&loop->plan.traffic, out);
    return loop_rate(rig->plan.first == STAGE_DES ? &loop->plan.traffic : &loop->written,
                     &rig->stages[rig->plan.first].probe.in, out);
}

/* NULL after a fault. */
static json_t *run(struct loop *loop, struct rig_plan plan)
{
    json_t *figures = NULL;
    struct rig rig;

    plan.design = loop->plan.design;
    plan.model = &loop->model;
    plan.values = loop->values;
    plan.value_count = loop->plan.traffic.count;
    plan.seed = loop->plan.conditions.seed;
    if (rig_open(&rig, &plan)) {
        rig_offer(&rig, plan.script->queue.count * loop->plan.traffic.repeat);
        if (rig_finish(&rig, plan.value_count * loop->plan.traffic.repeat))
            figures = rate_of(loop, &rig);
    }
    if (figures == NULL) {
        fprintf(stderr, "hgum: cycle %" PRIu64 ": %s\n", rig.bench.cycle, rig.bench.fault);
        rig_explain(&rig, stderr);
    } else if (plan.first != plan.last) {
        statistics_gather(loop->result, &rig.bench);
    }
    rig_close(&rig);
    return figures;
}

static bool run_round(struct loop *loop)
{
    struct rig_plan plan = {.first = STAGE_DES,
                            .last = STAGE_SER,
                            .script = &loop->packets,
                            .trace = loop->plan.conditions.trace};

    /* Only the two ends stall; the engines stay joined as they would be on a chip. */
    plan.paces[0] = plan.paces[STAGES] = loop->plan.conditions.pace;
    return json_object_set_new(loop->result, "loop", run(loop, plan)) == 0;
}

static bool run_alone(struct loop *loop)
{
    const struct beats *const scripts[STAGES] = {&loop->packets, &loop->tokens, &loop->frames, &loop->tokens};
    json_t *engines = json_object();

    json_object_set_new(loop->result, "engines", engines);
    for (enum stage i = 0; i < STAGES; i++) {
        const struct rig_plan plan = {.first = i,
                                      .last = i,
                                      .script = scripts[i],
                                      .output = i == STAGE_SER_FRAMED ? &loop->frames : NULL};

        if (json_object_set_new(engines, stage_names[i], run(loop, plan)) != 0)
            return false;
    }
    return true;
}

static bool simulate(struct loop *loop)
{
    const struct traffic *traffic = &loop->plan.traffic;
    struct model_plan plan = {.designs = &loop->plan.design, .design_count = 1};

    make_tokens(loop);
    plan.optimised =
        (loop->tokens.queue.count + traffic->beats) / 2 * traffic->repeat >= LONG_RUN(loop->tokens.width);
    if (!model_load(loop->arena, &plan, &loop->model, loop->diag) || !make_packets(loop) ||
        !waveform_prepare(loop->plan.conditions.trace, loop->diag))
        return false;
    progress("simulating");
    loop->result = loop_totals(&loop->plan, loop->refused, loop->tokens.queue.count);
    return run_round(loop) && run_alone(loop);
}

static json_t *run_engines(struct arena *arena, const struct loop_plan *plan, struct diag *diag)
{
    struct loop loop = {.arena = arena, .diag = diag, .plan = *plan};
    bool good;

    loop.packets = loop.frames = beats_new(plan->design->options.bus_bytes);
    loop.tokens = tokens_new(plan->design);
    good = simulate(&loop);
    queue_free(&loop.packets.queue);
    queue_free(&loop.tokens.queue);
    queue_free(&loop.frames.queue);
    if (!good)
        json_decref(loop.result);
    return good ? loop.result : NULL;
}

/* A fixed-size message's typed ports have no engine, but a kernel may still take its tokens. */
static bool add_ports(struct arena *arena, struct loop_plan plan, json_t *figures, struct diag *diag)
{
    plan.conditions.trace = NULL;
    json_t *of_ports = ports_loop_run(arena, &plan, diag);
    const bool good = json_object_set(figures, "ports", json_object_get(of_ports, "ports")) == 0;

    json_decref(of_ports);
    return good;
}

json_t *loop_run(struct arena *arena, const struct loop_plan *plan, struct diag *diag)
{
    if (plan->design->options.whole)
        return ports_loop_run(arena, plan, diag);

    json_t *figures = run_engines(arena, plan, diag);
    if (figures == NULL || whole_ports(arena, plan->design, diag) == NULL ||
        add_ports(arena, *plan, figures, diag))
        return figures;
    json_decref(figures);
    return NULL;
}
