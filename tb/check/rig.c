#include "tb/check/rig.h"

#include <inttypes.h>

#include "base/random.h"
#include "tb/check/judge.h"
#include "tb/check/tokens.h"
#include "tb/check/waits.h"

/* Longer than any engine's pipeline. */
#define DRAIN_CYCLES 24

#define SHOWN_BEATS 24

const char *const stage_names[STAGES] = {"des", "ser_framed", "des_framed", "ser"};

static void open_stage(struct rig *rig, enum stage index)
{
    struct rig_stage *stage = &rig->stages[index];

    stage->codes.item_size = sizeof(uint32_t);
    probe_open(&stage->probe, &rig->bench.device, stage_names[index]);
    stage->probe.framed = stage_has_frames(index, rig->plan.design);
    stage->probe.in.records = stage->probe.out.records = true;
    stage->probe.visited = rig->plan.visited[stage->probe.serializes ? ENGINE_SER : ENGINE_DES].addresses;
    bench_clock(&rig->bench, stage_names[index]);
    bench_probe(&rig->bench, &stage->probe);
}

static void add_joint(struct rig *rig, const struct port *from, const struct port *to, uint64_t *seed)
{
    struct joint *joint = &rig->joints[rig->joint_count];

    *joint = joint_new(from, to, rig->plan.paces[rig->joint_count++], random_next(seed));
    joint->script = rig->plan.script;
    bench_drive(&rig->bench, joint);
}

bool rig_open(struct rig *rig, const struct rig_plan *plan)
{
    const struct port *from = NULL;
    uint64_t seed = plan->seed;

    *rig = (struct rig){.plan = *plan, .arena = arena_new()};
    bench_open(&rig->bench, plan->model->calls, random_next(&seed), plan->trace);
    rig->bench.registered = true;
    for (enum stage i = plan->first; i <= plan->last && i < STAGES; i++) {
        open_stage(rig, i);
        add_joint(rig, from, &rig->stages[i].probe.in.port, &seed);
        from = &rig->stages[i].probe.out.port;
    }
    add_joint(rig, from, NULL, &seed);
    return bench_reset(&rig->bench, 1);
}

void rig_close(struct rig *rig)
{
    bench_close(&rig->bench);
    for (enum stage i = 0; i < STAGES; i++) {
        probe_free(&rig->stages[i].probe);
        queue_free(&rig->stages[i].codes);
    }
    for (size_t i = 0; i < rig->joint_count; i++)
        joint_free(&rig->joints[i]);
    arena_free(rig->arena);
}

void rig_offer(struct rig *rig, uint64_t beats)
{
    rig->joints[0].limit = beats;
}

/* From the tokens' places in the schema, as a serializer's tdest may be noise. */
static void mark_tokens(const struct rig *rig, const struct hearing *hearing, bool serializes)
{
    bool *tokens = rig->plan.visited[serializes ? ENGINE_SER : ENGINE_DES].tokens;

    if (tokens == NULL)
        return;
    struct token_reading reading =
        read_tokens(hearing->design->tree, serializes ? &hearing->in : &hearing->out);
    for (size_t i = 0; i < reading.notes.count; i++)
        tokens[reading_note(&reading, i)->token->index] = true;
    reading_free(&reading);
}

static bool judge_message(struct rig *rig, enum stage index)
{
    const struct rig_plan *plan = &rig->plan;
    struct rig_stage *stage = &rig->stages[index];
    struct probe *probe = &stage->probe;
    const size_t number = stage->judged % plan->value_count;
    struct hearing hearing = {
        .arena = rig->arena,
        .design = plan->design,
        .codec = plan->model->codec,
        .framed = probe->framed,
        .in = beats_message(&probe->in.log, 0),
        .out = beats_message(&probe->out.log, 0),
        .value = plan->values[number].data != NULL ? &plan->values[number] : NULL,
    };
    const char *objection = probe->serializes ? judge_serializer(&hearing) : judge_deserializer(&hearing);

    if (objection != NULL)
        return bench_fail(&rig->bench, "%s: message %zu: %s", stage_names[index], number + 1, objection);
    mark_tokens(rig, &hearing, probe->serializes);
    if (hearing.codes != 0) {
        queue_add(&stage->codes, &hearing.codes, 1);
        stage->refused++;
    }
    if (index == plan->last && plan->output != NULL && stage->judged < plan->value_count)
        queue_add(&plan->output->queue, beats_at(&hearing.out, 0), hearing.out.queue.count);
    stage->judged++;
    monitor_drop_message(&probe->in);
    monitor_drop_message(&probe->out);
    return true;
}

static bool match_reports(struct rig *rig, enum stage index)
{
    struct queue *codes = &rig->stages[index].codes;
    struct queue *errors = &rig->stages[index].probe.errors;

    while (codes->count != 0 && errors->count != 0) {
        const uint32_t allowed = *(const uint32_t *)queue_at(codes, 0);
        const uint8_t code = *(const uint8_t *)queue_at(errors, 0);

        if ((allowed >> code & 1) == 0)
            return bench_fail(&rig->bench, "%s: `error` says \"%s\", where it should say \"%s\"",
                              stage_names[index], hgum_error_text((hgum_error)code),
                              hgum_error_text((hgum_error)__builtin_ctz(allowed)));
        queue_drop(codes, 1);
        queue_drop(errors, 1);
    }
    return true;
}

/* The most that an engine can give for no further input: its frame buffer with headers, or the bytes that
 * spoil an aborted message. */
static uint64_t most_unfed(const struct design *design)
{
    return 4 * ((uint64_t)design->buffer_depth + HGUM_MAX_ROM_ENTRIES) +
           4 * (uint64_t)design->options.frame_words + design->schema->message->size;
}

static bool check_stage(struct rig *rig, enum stage index)
{
    const struct probe *probe = &rig->stages[index].probe;

    if (probe->out.logged_messages > probe->in.logged_messages + probe->in.inside)
        return bench_fail(&rig->bench, "%s: a message came out that did not go in", stage_names[index]);
    if (probe->unfed > most_unfed(rig->plan.design))
        return bench_fail(&rig->bench, "%s: the output goes on and on, with no input", stage_names[index]);
    if (probe->in.logged_messages != 0 && probe->out.logged_messages != 0 && !judge_message(rig, index))
        return false;
    return match_reports(rig, index);
}

/* A deserializer walks the two words that it holds of a bad packet in silence, at several tokens a byte. */
uint64_t rig_patience(const struct rig *rig)
{
    return 256 + 64 * (uint64_t)rig->plan.design->tree->options.token_bytes;
}

bool rig_cycle(struct rig *rig)
{
    if (!bench_cycle(&rig->bench))
        return false;
    for (enum stage i = rig->plan.first; i <= rig->plan.last; i++)
        if (!check_stage(rig, i))
            return false;
    rig->stuck = rig->bench.quiet > rig_patience(rig);
    return !rig->stuck ||
           bench_fail(&rig->bench, "nothing has moved for %" PRIu64 " cycles", rig_patience(rig));
}

bool rig_reset(struct rig *rig)
{
    const struct beats *script = rig->plan.script;
    struct joint *source = &rig->joints[0];
    uint64_t messages = 0;
    uint64_t start = 0;

    if (!bench_reset(&rig->bench, 1))
        return false;
    for (uint64_t i = 0; i < source->sent; i++) {
        if (beats_at(script, i % script->queue.count)->last) {
            messages++;
            start = i + 1;
        }
    }
    source->sent = start;
    for (enum stage i = rig->plan.first; i <= rig->plan.last; i++) {
        rig->stages[i].judged = messages;
        queue_free(&rig->stages[i].codes);
        queue_free(&rig->stages[i].probe.errors);
    }
    return true;
}

static bool has_passed(const struct rig *rig, uint64_t messages)
{
    for (enum stage i = rig->plan.first; i <= rig->plan.last; i++)
        if (rig->stages[i].judged < messages)
            return false;
    return true;
}

static bool check_idle(struct rig *rig, enum stage index)
{
    const struct rig_stage *stage = &rig->stages[index];

    if (stage->probe.out.log.queue.count != 0 || stage->probe.out.valid)
        return bench_fail(&rig->bench, "%s: output follows the last message", stage_names[index]);
    if (stage->codes.count != 0)
        return bench_fail(&rig->bench, "%s: `error` stayed 0 for a bad message", stage_names[index]);
    if (stage->probe.errors.count != 0)
        return bench_fail(&rig->bench, "%s: `error` says \"%s\" once too often", stage_names[index],
                          hgum_error_text((hgum_error) * (const uint8_t *)queue_at(&stage->probe.errors, 0)));
    return true;
}

bool rig_finish(struct rig *rig, uint64_t messages)
{
    while (!has_passed(rig, messages))
        if (!rig_cycle(rig))
            return false;
    for (unsigned i = 0; i < DRAIN_CYCLES; i++)
        if (!rig_cycle(rig))
            return false;
    for (enum stage i = rig->plan.first; i <= rig->plan.last; i++)
        if (!check_idle(rig, i))
            return false;
    return true;
}

static void show_log(const struct rig *rig, enum stage index, bool output, FILE *out)
{
    const struct probe *probe = &rig->stages[index].probe;
    const struct beats log = beats_message(output ? &probe->out.log : &probe->in.log, 0);

    if (log.queue.count != 0)
        fprintf(out, "%s.%s, in message %" PRIu64 ":\n", stage_names[index], probe_port_name(probe, output),
                rig->stages[index].judged % rig->plan.value_count + 1);
    for (size_t i = 0; i < log.queue.count; i++) {
        const struct beat *beat = beats_at(&log, i);

        if (i < SHOWN_BEATS / 2 || i + SHOWN_BEATS / 2 >= log.queue.count)
            fprintf(out, "%6zu  %s\n", i + 1,
                    (output == probe->serializes ? describe_beat(beat, log.width)
                                                 : describe_token(rig->plan.design->tree, beat, log.width))
                        .text);
    }
}

void rig_explain(const struct rig *rig, FILE *out)
{
    for (enum stage i = rig->plan.first; rig->stuck && i <= rig->plan.last; i++)
        explain_wait(out, stage_names[i], &rig->stages[i].probe, rig->plan.design);
    for (enum stage i = rig->plan.first; i <= rig->plan.last; i++) {
        show_log(rig, i, false, out);
        show_log(rig, i, true, out);
    }
}
