#include "tb/kernel_verify/search.h"

#include <inttypes.h>

#include "base/random.h"
#include "tb/check/tokens.h"
#include "tb/kernel_verify/failure.h"
#include "tb/kernel_verify/requests.h"
#include "tb/kernel_verify/saved.h"
#include "tb/statistics.h"

/* Each takes every stall of the output, and the next of the input. */
#define FEWEST_ROUNDS INPUT_STALLS

/* A round puts one batch of requests through each of these. The first is its reference. */
static const struct row {
    const char *name;
    unsigned hardships;
    unsigned runs;
} rows[] = {
    {"one at a time", 0, 1},
    {"power-up values", HARDSHIP_POWER_UP, 2},
    {"back to back", 0, 1},
    {"stalls", HARDSHIP_STALLS, STALLS},
    {"damaged packets", HARDSHIP_DAMAGE, 2},
    {"resets", HARDSHIP_RESETS, 3},
    {"all at once", HARDSHIP_STALLS | HARDSHIP_DAMAGE | HARDSHIP_POWER_UP | HARDSHIP_RESETS, 4},
};

#define ROWS (sizeof rows / sizeof *rows)

struct search {
    struct subject subject;
    struct diag *diag;
    struct exercise given; /* the user's requests, if any */
    uint64_t seed;
    unsigned round;

    struct {
        uint64_t requests, damaged, cycles;
    } tallies[ROWS];
    uint64_t replies, aborted; /* in the references */
};

/* About the cycles that the requests take back to back. */
static uint64_t span_of(const struct search *s, const struct exercise *exercise)
{
    uint64_t cycles = 1 + 2 * s->subject.longest_wait;

    for (size_t i = 0; i < exercise->count; i++)
        cycles += 2 + exercise->requests[i].bytes.size / s->subject.plan->kernel.request->options.bus_bytes;
    return cycles;
}

/* A hardship that is alone in its row goes through its cases in order. */
static struct exercise draw_exercise(struct arena *arena, struct search *s, const struct exercise *batch,
                                     const struct row *row, unsigned run)
{
    const unsigned hardships = row->hardships & ~s->subject.plan->skipped;
    struct exercise exercise = {batch->requests, batch->count, {.power_up = POWER_UP_ZEROS}};
    struct circumstances *how = &exercise.how;

    how->seed = (uint32_t)random_next(&s->seed);
    if (hardships & HARDSHIP_DAMAGE)
        exercise = with_damage(arena, &s->subject.plan->kernel, &exercise, s->subject.takes_marks, &s->seed);
    if (hardships & HARDSHIP_POWER_UP)
        how->power_up = run == 0 ? POWER_UP_ONES : POWER_UP_RANDOM;
    if (hardships == HARDSHIP_STALLS) {
        how->input_stall = s->round % INPUT_STALLS;
        how->output_stall = run;
    } else if (hardships & HARDSHIP_STALLS) {
        how->input_stall = (unsigned)random_below(&s->seed, INPUT_STALLS);
        how->output_stall = (unsigned)random_below(&s->seed, STALLS);
    }
    if (hardships == HARDSHIP_RESETS || (hardships & HARDSHIP_RESETS && run % 2 == 1))
        how->reset_after = random_between(&s->seed, 1, span_of(s, &exercise));
    how->one_at_a_time =
        row->hardships == HARDSHIP_POWER_UP || (row->hardships == HARDSHIP_DAMAGE && run == 0);
    return exercise;
}

/* Counts the run that began at cycle `start`, or reports its failure. */
static bool passes(struct arena *arena, struct search *s, size_t row, const struct exercise *exercise,
                   struct finding finding, uint64_t start)
{
    const size_t damaged = exercise_damaged(exercise);

    if (finding.kind != FOUND_NOTHING) {
        failure_report(arena, &s->subject, exercise, finding.kind, s->diag);
        return false;
    }
    s->tallies[row].requests += exercise->count - damaged;
    s->tallies[row].damaged += damaged;
    s->tallies[row].cycles += s->subject.cycles - start;
    return true;
}

static bool run_round(struct arena *arena, struct search *s)
{
    const struct verify_plan *plan = s->subject.plan;
    struct exercise batch = s->given.count != 0 ? s->given : random_requests(arena, &plan->kernel, &s->seed);
    const struct transcript *reference;
    uint64_t start = s->subject.cycles;

    batch.how = plain_circumstances();
    if (!passes(arena, s, 0, &batch, examine_reference(arena, &s->subject, &batch, &reference), start))
        return false;
    s->replies += reference->count;
    s->aborted += reference->aborted;
    for (size_t i = 1; i < ROWS; i++) {
        const bool is_skipped = rows[i].hardships != 0 && (rows[i].hardships & ~plan->skipped) == 0;

        for (unsigned run = 0; run < rows[i].runs && !is_skipped; run++) {
            const struct exercise exercise = draw_exercise(arena, s, &batch, &rows[i], run);

            start = s->subject.cycles;
            if (!passes(arena, s, i, &exercise, examine_against(arena, &s->subject, &exercise, reference),
                        start))
                return false;
        }
    }
    return true;
}

static json_t *summarise(const struct search *s)
{
    json_t *list = json_array();

    for (size_t i = 0; i < ROWS; i++)
        if (s->tallies[i].cycles != 0)
            json_array_append_new(list, json_pack("{s:s, s:I, s:I, s:I}", "name", rows[i].name, "requests",
                                                  (json_int_t)s->tallies[i].requests, "damaged",
                                                  (json_int_t)s->tallies[i].damaged, "cycles",
                                                  (json_int_t)s->tallies[i].cycles));
    return json_pack("{s:o, s:I, s:I}", "scenarios", list, "replies", (json_int_t)s->replies, "aborted",
                     (json_int_t)s->aborted);
}

static bool run_rounds(struct search *s)
{
    bool passed = true;

    progress("verifying for %" PRIu64 " cycles", s->subject.plan->cycles);
    for (; passed && (s->round < FEWEST_ROUNDS || s->subject.cycles < s->subject.plan->cycles); s->round++) {
        struct arena *arena = arena_new();

        passed = run_round(arena, s);
        arena_free(arena);
    }
    if (passed && s->replies == s->aborted)
        diag_error(
            s->diag, s->subject.plan->kernel.model.top, NULL,
            "no request got a good reply, so nothing was compared; give a file of requests that it answers");
    return passed && s->replies != s->aborted;
}

static bool take_given(struct arena *arena, const struct verify_plan *plan, struct exercise *given,
                       struct diag *diag)
{
    given->requests = arena_alloc(arena, plan->request_count, sizeof *given->requests);
    for (size_t i = 0; i < plan->request_count; i++) {
        const struct bytes message =
            without_padding(plan->kernel.request, plan->kernel.wire_in, plan->requests[i]);

        if (request_is_good(&plan->kernel, message))
            given->requests[given->count++] = (struct request){.bytes = message};
    }
    if (given->count == plan->request_count)
        return true;
    if (given->count == 0)
        diag_error(diag, "hgum", NULL, "none of the requests decodes; hgum decode says why");
    else
        progress("note: %zu of the %zu requests do not decode, and are left out",
                 plan->request_count - given->count, plan->request_count);
    return given->count != 0;
}

/* So that a missing port is an error, and no failure to be shrunk. */
static bool fits_the_bench(struct arena *arena, struct subject *subject, struct diag *diag)
{
    struct kernel_plan plan = subject->plan->kernel;

    plan.conditions.trace = NULL;
    plan.power_up = POWER_UP_ZEROS;
    struct kernel *kernel = kernel_start(arena, &plan, subject->calls, diag);
    if (kernel == NULL)
        return false;
    subject->takes_marks = kernel->in.port.user.data != NULL;
    kernel_close(kernel);
    return true;
}

json_t *kernel_verify(struct arena *arena, const struct verify_plan *plan, struct diag *diag)
{
    struct search s = {.diag = diag, .seed = plan->kernel.conditions.seed};
    struct loaded_model model;

    if (!(plan->replay != NULL ? exercise_load(arena, plan->replay, &plan->kernel, &s.given, diag)
                               : take_given(arena, plan, &s.given, diag)) ||
        !model_load(arena, &plan->kernel.model, &model, diag))
        return NULL;
    s.subject = (struct subject){.plan = plan, .calls = model.calls, .patience = plan->kernel.patience};
    if (!fits_the_bench(arena, &s.subject, diag))
        return NULL;
    if (plan->replay != NULL)
        return failure_replay(arena, &s.subject, &s.given, plan->kernel.conditions.trace, diag)
                   ? json_object()
                   : NULL;
    return run_rounds(&s) ? summarise(&s) : NULL;
}

void kernel_verify_print(FILE *out, const json_t *summary)
{
    const json_t *list = json_object_get(summary, "scenarios");

    if (list != NULL)
        fprintf(out, "%-18s %9s %9s %10s\n", "", "requests", "damaged", "cycles");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *row = json_array_get(list, i);

        fprintf(out, "%-18s %9lld %9lld %10lld\n", json_string_value(json_object_get(row, "name")),
                json_count(row, "requests"), json_count(row, "damaged"), json_count(row, "cycles"));
    }
    if (json_count(summary, "aborted") != 0)
        fprintf(out, "the kernel aborts %lld of its %lld replies to good requests, even one at a time\n",
                json_count(summary, "aborted"), json_count(summary, "replies"));
    fputs("the kernel passed\n", out);
}
