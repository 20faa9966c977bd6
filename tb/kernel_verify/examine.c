#include "tb/kernel_verify/examine.h"

#include <inttypes.h>

#include "hgum_bytes.h"
#include "idl/value/difference.h"
#include "idl/value/json.h"
#include "tb/kernel_verify/oracle.h"

struct examiner {
    struct arena *arena;
    struct subject *subject;
    const struct exercise *exercise;
    const struct transcript *run;
};

struct circumstances plain_circumstances(void)
{
    return (struct circumstances){.one_at_a_time = true, .power_up = POWER_UP_ZEROS};
}

/* The run's log follows the text. */
static struct finding found(const struct examiner *e, enum finding_kind kind, const char *text)
{
    if (text == NULL)
        return (struct finding){FOUND_NOTHING, NULL};
    return (struct finding){kind, arena_printf(e->arena, "%s\n%s", text, e->run->log)};
}

/* A reference's reply, by its request's place among all of the exercise. */
static const char *name_of(const struct examiner *e, const struct reply *reply)
{
    size_t place = 0;

    for (size_t good = 0; good < reply->after; place++)
        good += !e->exercise->requests[place].damaged;
    return arena_printf(e->arena, "%s reply to request %zu", e->subject->plan->replies == 1 ? "the" : "a",
                        place);
}

/* `named` is the same reply in the reference. */
static const char *decoding_fault(const struct examiner *e, const struct reply *reply,
                                  const struct reply *named)
{
    const struct kernel_plan *plan = &e->subject->plan->kernel;
    struct reading reading = {.arena = e->arena, .wire = plan->wire_out, .in = reply->bytes};

    if (value_check(&reading, plan->reply->schema->layout))
        return NULL;
    return arena_printf(e->arena, "%s does not decode: byte %zu, %s: %s", name_of(e, named),
                        reading.fault.offset, reading.fault.path, reading.fault.cause);
}

static const char *difference(const struct examiner *e, struct bytes expected, hgum_wire wire,
                              const struct reply *actual)
{
    const struct verify_plan *plan = e->subject->plan;
    const struct layout *layout = plan->kernel.reply->schema->layout;
    json_t *values[] = {value_load(layout, expected, wire),
                        value_load(layout, actual->bytes, plan->kernel.wire_out)};
    const char *text = value_difference(e->arena, values[0], values[1], plan->ignored);

    json_decref(values[0]);
    json_decref(values[1]);
    return text;
}

static struct finding check_ending(const struct examiner *e)
{
    if (e->run->ending == ENDED_STUCK || e->run->ending == ENDED_BROKEN)
        return (struct finding){e->run->ending == ENDED_STUCK ? FOUND_HANG : FOUND_BROKEN_RULE, e->run->log};
    return found(e, FOUND_NOTHING, NULL);
}

static struct finding check_inputs(const struct examiner *e, const struct transcript *other)
{
    const char *name = find_undriven(e->arena, &e->run->inputs, &other->inputs);

    if (name == NULL)
        return found(e, FOUND_NOTHING, NULL);
    return (struct finding){FOUND_UNDRIVEN_INPUT,
                            arena_printf(e->arena, "nothing drives %s: it keeps its power-up value\n", name)};
}

static struct finding check_alone(const struct examiner *e)
{
    const struct transcript *run = e->run;
    const char *hint = "if the kernel is right, give --replies N or --replies any";
    const char *fault = NULL;

    if (run->ending == ENDED_SHORT)
        return found(e, FOUND_HANG,
                     arena_printf(e->arena,
                                  "nothing has moved for %" PRIu64 " cycles, and a reply is missing; %s",
                                  e->subject->patience, hint));
    if (run->ending == ENDED_FLOODED)
        return found(e, FOUND_WRONG_REPLIES,
                     arena_printf(e->arena, "reply %zu is one too many; %s", run->count, hint));
    if (run->was_misfed)
        return found(e, FOUND_BAD_REPLY, "a sender refused what the kernel gave it");
    for (size_t i = 0; fault == NULL && i < run->count; i++)
        if (!run->replies[i].aborted)
            fault = decoding_fault(e, &run->replies[i], &run->replies[i]);
    return found(e, FOUND_BAD_REPLY, fault);
}

static struct finding check_with_model(const struct examiner *e)
{
    const struct verify_plan *plan = e->subject->plan;
    struct arena_stream errors;
    struct answers answers;
    const bool answered = oracle_ask(e->arena, plan->model, &plan->kernel, e->exercise, &answers,
                                     &(struct diag){.out = arena_stream_open(&errors)});
    const char *text = arena_stream_close(e->arena, &errors);

    if (!answered)
        return (struct finding){FOUND_MODEL_ERROR, arena_printf(e->arena, "the model failed:\n%s", text)};
    for (size_t i = 0; i < answers.count && i < e->run->count; i++) {
        const struct reply *reply = &e->run->replies[i];

        text =
            reply->aborted ? "/: the kernel aborts it" : difference(e, answers.items[i], HGUM_PREFIX, reply);
        if (text != NULL)
            return found(
                e, FOUND_WRONG_REPLIES,
                arena_printf(e->arena, "%s differs from the model's at %s", name_of(e, reply), text));
    }
    return found(e, FOUND_WRONG_REPLIES,
                 answers.count == e->run->count
                     ? NULL
                     : arena_printf(e->arena, "the model's replies number %zu, and the kernel's %zu",
                                    answers.count, e->run->count));
}

struct finding examine_reference(struct arena *arena, struct subject *subject,
                                 const struct exercise *exercise, const struct transcript **reference)
{
    struct exercise plain = {exercise->requests, exercise->count, plain_circumstances()};
    const struct examiner e = {arena, subject, exercise, play(arena, subject, &plain, NULL)};
    struct finding finding = check_ending(&e);

    *reference = e.run;
    if (finding.kind == FOUND_NOTHING)
        finding = check_alone(&e);
    if (finding.kind == FOUND_NOTHING && subject->plan->model != NULL)
        finding = check_with_model(&e);
    if (finding.kind == FOUND_NOTHING)
        return finding;

    /* An undriven input would be the better explanation. */
    struct subject unseen = *subject;
    unseen.trace = NULL;
    unseen.speaks = false;
    plain.how.power_up = POWER_UP_ONES;
    const struct finding undriven = check_inputs(&e, play(arena, &unseen, &plain, NULL));
    subject->cycles = unseen.cycles;
    return undriven.kind != FOUND_NOTHING ? undriven : finding;
}

static const char *reply_fault(const struct examiner *e, const struct reply *expected,
                               const struct reply *actual)
{
    const char *text = NULL;

    if (!bytes_equal(expected->bytes, actual->bytes)) {
        const char *fault = decoding_fault(e, actual, expected);

        if (fault != NULL)
            return fault;
        text = difference(e, expected->bytes, e->subject->plan->kernel.wire_out, actual);
    }
    if (text == NULL && memcmp(expected->id, actual->id, sizeof actual->id) != 0)
        text = arena_printf(e->arena, "tid: expected %" PRIu64 ", got %" PRIu64,
                            hgum_load_uint(expected->id, sizeof(uint64_t)),
                            hgum_load_uint(actual->id, sizeof(uint64_t)));
    return text == NULL
               ? NULL
               : arena_printf(e->arena, "%s differs from the reference at %s", name_of(e, expected), text);
}

static const char *first_wrong_reply(const struct examiner *e, const struct transcript *reference)
{
    const char *fault = NULL;

    for (size_t i = 0, k = 0; fault == NULL && i < reference->count && k < e->run->count;) {
        if (reference->replies[i].aborted)
            i++;
        else if (e->run->replies[k].aborted)
            k++;
        else
            fault = reply_fault(e, &reference->replies[i++], &e->run->replies[k++]);
    }
    return fault;
}

/* A damaged request may add aborted replies, and no others. */
static const char *count_fault(const struct examiner *e, const struct transcript *reference)
{
    const struct transcript *run = e->run;
    const size_t expected = reference->count - reference->aborted;
    const size_t good = run->count - run->aborted;
    const bool has_damage = exercise_damaged(e->exercise) != 0;
    const char *cause = "";

    if (run->ending == ENDED_WELL && good == expected && (has_damage || run->aborted == reference->aborted))
        return NULL;
    if (run->ending == ENDED_SHORT)
        cause = arena_printf(e->arena, "; then nothing moved for %" PRIu64 " cycles", e->subject->patience);
    else if (has_damage && good > expected)
        cause = "; a damaged request may get only an aborted reply (if the kernel answers before the verdict "
                "on purpose, give --skip damage)";
    return arena_printf(
        e->arena,
        "the replies differ from the reference: expected %zu good and %zu aborted, got %zu and %zu%s",
        expected, reference->aborted, good, run->aborted, cause);
}

struct finding examine_against(struct arena *arena, struct subject *subject, const struct exercise *exercise,
                               const struct transcript *reference)
{
    const struct examiner e = {arena, subject, exercise, play(arena, subject, exercise, reference)};
    struct finding finding = check_inputs(&e, reference);

    if (finding.kind == FOUND_NOTHING)
        finding = check_ending(&e);
    if (finding.kind != FOUND_NOTHING)
        return finding;
    const char *miscount = count_fault(&e, reference);
    return found(&e, FOUND_WRONG_REPLIES, miscount != NULL ? miscount : first_wrong_reply(&e, reference));
}

struct finding examine(struct arena *arena, struct subject *subject, const struct exercise *exercise)
{
    const struct transcript *reference;
    const struct finding finding = examine_reference(arena, subject, exercise, &reference);

    return finding.kind != FOUND_NOTHING ? finding : examine_against(arena, subject, exercise, reference);
}
