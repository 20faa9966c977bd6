#include "tb/verify/trial.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "idl/wire_name.h"
#include "tb/bytes.h"
#include "tb/check/token_reader.h"
#include "tb/check/tokens.h"
#include "tb/verify/packets.h"
#include "tb/verify/token_runs.h"

/* The cycles without a move after which a reset is unlikely to meet anything new. */
#define SETTLED 64

#define FLUSHES_A_MESSAGE 4

/* A place in the script where the sender waits for the engines. */
struct pause {
    uint64_t beats;
    size_t message;
    uint64_t weight; /* that the far deserializer must have given; 0 to wait for the serializer's abort */
};

struct run {
    const struct proving_ground *ground;
    const struct scenario *scenario;
    uint64_t seed;
    const struct sample *samples;
    size_t count;
    struct bytes encoded[TRIAL_MESSAGES];
    struct bytes values[TRIAL_MESSAGES]; /* the same, but for damaged ones */
    struct beats script;
    struct queue pauses;
    struct rig rig;
};

/* A measure of tokens that does not depend on how vectors are cut. */
static uint64_t weight(const struct beats *tokens, size_t count)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < count; i++)
        sum += token_kind(beats_at(tokens, i)) == HGUM_VECTOR ? token_count(beats_at(tokens, i)) : 1;
    return sum;
}

static bool header_may_follow(const struct token_note *note)
{
    return note->ends_element ||
           (note->token->kind == HGUM_START && note->token->segment->container->counting == COUNT_FRAMES);
}

/* A flush on an earlier token must last until the element ends, at token `end`. */
static size_t flush_place(const struct token_reading *reading, size_t end, uint64_t *seed)
{
    while (!header_may_follow(reading_note(reading, end - 1)) && random_chance(seed, 50))
        end--;
    return end;
}

static void plan_pauses(struct run *run, size_t message, size_t first, uint64_t *seed)
{
    const struct beats tokens = beats_message(&run->script, first);
    struct token_reading reading = read_tokens(run->ground->design->tree, &tokens);
    size_t ends = 0;

    for (size_t i = 0; run->scenario->flushes && i < reading.notes.count; i++)
        ends += reading_note(&reading, i)->ends_element;
    for (size_t i = 0; ends != 0 && i < reading.notes.count; i++) {
        if (reading_note(&reading, i)->ends_element && random_below(seed, ends + 1) < FLUSHES_A_MESSAGE) {
            beats_at(&tokens, flush_place(&reading, i, seed))->user |= 1U << HGUM_TUSER_FLUSH;
            queue_add(&run->pauses, &(struct pause){first + i + 1, message, weight(&tokens, i + 1)}, 1);
        }
    }
    if (reading.error != HGUM_OK && reading.at < tokens.queue.count && random_chance(seed, 30))
        queue_add(&run->pauses, &(struct pause){first + reading.at + 1, message, 0}, 1);
    reading_free(&reading);
}

/* The weight of the tokens that the first `count` beats of a packet hold. */
static uint64_t weight_of_beats(const struct run *run, size_t first, size_t count)
{
    struct beats packet = beats_message(&run->script, first);
    struct beats tokens = tokens_new(run->ground->design);
    struct queue bytes = {.item_size = 1};
    uint64_t sum;

    packet.queue.count = count;
    beats_bytes(&packet, &bytes);
    tokenize(run->ground->design, HGUM_FRAMED, queue_at(&bytes, 0), bytes.count, &tokens);
    sum = weight(&tokens, tokens.queue.count - 1); /* the last only says that the bytes ran out */
    queue_free(&tokens.queue);
    queue_free(&bytes);
    return sum;
}

static void add_bytes(struct run *run, size_t message, bool damaged, uint64_t *seed)
{
    const struct scenario *scenario = run->scenario;
    struct queue flushes = {.item_size = sizeof(size_t)};
    const struct packet_style style = {stage_has_frames(scenario->first, run->ground->design), damaged,
                                       scenario->flushes ? &flushes : NULL};
    const size_t first = run->script.queue.count;

    add_packet(&run->script, run->ground->design, &run->samples[message], style, seed);
    for (size_t i = 0; i < flushes.count; i++) {
        const size_t beats = *(const size_t *)queue_at(&flushes, i);

        queue_add(&run->pauses, &(struct pause){first + beats, message, weight_of_beats(run, first, beats)},
                  1);
    }
    queue_free(&flushes);
}

static void add_message(struct run *run, size_t index, uint64_t seed)
{
    const struct design *design = run->ground->design;
    const struct scenario *scenario = run->scenario;
    const bool damaged =
        scenario->damages && (index + 1 < run->count || run->count == 1) && random_chance(&seed, 85);
    const size_t first = run->script.queue.count;

    if (stage_serializes(scenario->first)) {
        add_tokens(&run->script, design, &run->encoded[index], damaged, &seed);
        if (!scenario->resets)
            plan_pauses(run, index, first, &seed);
    } else {
        add_bytes(run, index, damaged, &seed);
    }
    beats_draw_id(&run->script, first, random_next(&seed), design->options.id_bits);
    if (!damaged)
        run->values[index] = run->encoded[index];
}

/* The generated C against the compiler's own encoder, from and to each wire. */
static bool check_codec(struct run *run, size_t index)
{
    const hgum_wire wire = run->ground->design->schema->one_wire
                               ? HGUM_PREFIX
                               : (hgum_wire)((run->seed + index) % (HGUM_FRAMED + 1));
    const struct bytes *prefix = &run->encoded[index];
    const struct recoded got =
        run->ground->model.codec->recode(HGUM_PREFIX, prefix->data, prefix->size, wire);
    const struct bytes wanted = sample_bytes((struct writing){.wire = wire},
                                             run->ground->design->schema->layout, &run->samples[index]);
    const bool same = got.error == HGUM_OK && bytes_equal(recoded_bytes(got), wanted);

    free(got.data);
    free(wanted.data);
    return same ||
           bench_fail(&run->rig.bench,
                      "message %zu: the generated C writes other bytes on %s than hgum encode does (%s)",
                      index + 1, wire_name(wire), hgum_error_text(got.error));
}

static bool write_script(struct run *run)
{
    for (size_t i = 0; i < run->count; i++) {
        run->encoded[i] = sample_bytes((struct writing){.wire = HGUM_PREFIX},
                                       run->ground->design->schema->layout, &run->samples[i]);
        if (!check_codec(run, i))
            return false;
        add_message(run, i, random_next(&run->seed));
    }
    return true;
}

static struct pace draw_pace(uint64_t *seed)
{
    static const struct pace paces[] = {
        {0, 0, false},  {0, 0, false},  {0, 0, false},   {5, 0, false},   {20, 0, false}, {50, 0, false},
        {50, 3, false}, {75, 0, false}, {30, 40, false}, {30, 12, false}, {0, 0, true},   {30, 2, true},
    };

    return paces[random_below(seed, sizeof paces / sizeof *paces)];
}

static bool pause_is_over(const struct run *run, const struct pause *pause)
{
    const struct rig *rig = &run->rig;
    const struct rig_stage *far = &rig->stages[STAGE_DES_FRAMED];

    if (rig->joints[0].sent < pause->beats)
        return false;
    if (pause->weight == 0)
        return rig->stages[run->scenario->first].probe.out.messages > pause->message;
    return far->judged == pause->message && !far->probe.out.valid &&
           weight(&far->probe.out.log, far->probe.out.log.queue.count) >= pause->weight;
}

static bool await_pause(struct run *run, const struct pause *pause)
{
    struct rig *rig = &run->rig;

    rig_offer(rig, pause->beats);
    while (!pause_is_over(run, pause)) {
        rig->stuck = rig->bench.quiet == rig_patience(rig) && rig->joints[0].sent == pause->beats;
        if (rig->stuck)
            return bench_fail(&rig->bench, "message %zu: with the input idle, %s", pause->message + 1,
                              pause->weight != 0
                                  ? "the far deserializer lacks tokens of a flushed element"
                                  : "the serializer does not end the packet after a wrong token");
        if (!rig_cycle(rig))
            return false;
    }
    return true;
}

/* Each reset comes about as far in as a message is long. The sender then starts that message again. */
static bool run_resets(struct run *run)
{
    for (uint64_t resets = random_between(&run->seed, 1, 5); resets != 0; resets--) {
        const uint64_t span =
            random_chance(&run->seed, 15) ? 4 : 2 * run->script.queue.count / run->count + 40;

        for (uint64_t cycles = random_below(&run->seed, span); cycles != 0; cycles--) {
            if (run->rig.bench.quiet > SETTLED)
                break;
            if (!rig_cycle(&run->rig))
                return false;
        }
        if (!rig_reset(&run->rig))
            return false;
    }
    return true;
}

static bool play(struct run *run)
{
    struct rig *rig = &run->rig;
    const uint64_t passes = run->scenario->resets ? 2 : 1;

    for (size_t i = 0; i < run->pauses.count; i++)
        if (!await_pause(run, queue_at(&run->pauses, i)))
            return false;
    rig_offer(rig, run->script.queue.count);
    if (run->scenario->resets && !run_resets(run))
        return false;
    rig_offer(rig, passes * run->script.queue.count);
    return rig_finish(rig, passes * run->count);
}

static struct rig_plan plan_rig(struct run *run)
{
    const struct proving_ground *ground = run->ground;
    struct rig_plan plan = {
        .design = ground->design,
        .model = &ground->model,
        .first = run->scenario->first,
        .last = run->scenario->last,
        .script = &run->script,
        .values = run->values,
        .value_count = run->count,
        .seed = random_next(&run->seed),
        .trace = ground->trace,
    };

    /* Only a good message shows that an entry does its work. */
    if (!run->scenario->damages)
        memcpy(plan.visited, ground->visited, sizeof plan.visited);

    /* Some faults show only at full speed. */
    for (size_t i = random_chance(&run->seed, 20) ? STAGES + 1 : 0; i <= STAGES; i++)
        plan.paces[i] = draw_pace(&run->seed);
    return plan;
}

struct outcome trial_run(const struct proving_ground *ground, const struct trial *trial)
{
    const struct scenario *scenario = trial->scenario;
    struct run run = {
        .ground = ground,
        .scenario = scenario,
        .seed = trial->seed,
        .samples = trial->samples,
        .count = trial->count,
        .script = stage_serializes(scenario->first) ? tokens_new(ground->design)
                                                    : beats_new(ground->design->options.bus_bytes),
        .pauses = {.item_size = sizeof(struct pause)},
    };
    const struct rig_plan plan = plan_rig(&run);
    struct outcome outcome = {.passed = rig_open(&run.rig, &plan) && write_script(&run) && play(&run)};

    outcome.work = run.rig.bench.cycle * scenario_engines(scenario);
    outcome.refused = run.rig.stages[scenario->first].refused;
    if (!outcome.passed && ground->explanation != NULL) {
        fprintf(ground->explanation, "cycle %" PRIu64 ": %s\n", run.rig.bench.cycle, run.rig.bench.fault);
        rig_explain(&run.rig, ground->explanation);
    }
    rig_close(&run.rig);
    for (size_t i = 0; i < run.count; i++)
        free(run.encoded[i].data);
    queue_free(&run.script.queue);
    queue_free(&run.pauses);
    return outcome;
}
