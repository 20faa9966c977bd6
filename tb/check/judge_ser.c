/* The serializer against the schema's tree, the C tokenizer and the generated C. */
#include "tb/check/judge.h"
#include "tb/check/tokens.h"

static hgum_wire wire_of(const struct hearing *hearing)
{
    if (hearing->design->schema->one_wire)
        return HGUM_PREFIX;
    return hearing->framed ? HGUM_FRAMED : HGUM_SUFFIX;
}

static const char *compare_bytes(const struct hearing *hearing, const struct queue *got,
                                 const struct queue *wanted)
{
    const uint8_t *left = queue_at(got, 0);
    const uint8_t *right = queue_at(wanted, 0);

    if (bytes_equal(queue_bytes(got), queue_bytes(wanted)))
        return NULL;
    for (size_t i = 0; i < got->count && i < wanted->count; i++)
        if (left[i] != right[i])
            return arena_printf(hearing->arena, "%sbyte %zu is %02x, not %02x",
                                hearing->framed ? "with the packet put on suffix, " : "", i, left[i],
                                right[i]);
    return arena_printf(hearing->arena, "the message has %zu bytes, not %zu", got->count, wanted->count);
}

/* A sender cuts frames where it likes, so framed bytes are compared in their one form on suffix. */
static const char *compare_framed(const struct hearing *hearing, const struct queue *bytes,
                                  const struct queue *wanted)
{
    struct beats tokens = tokens_new(hearing->design);
    const hgum_error verdict =
        tokenize(hearing->design, HGUM_FRAMED, queue_at(bytes, 0), bytes->count, &tokens);
    struct token_reading reading = read_tokens(hearing->design->tree, &tokens);
    const char *objection =
        verdict != HGUM_OK
            ? arena_printf(hearing->arena, "the C tokenizer refuses the packet: %s", hgum_error_text(verdict))
            : compare_bytes(hearing, &reading.suffix, wanted);

    reading_free(&reading);
    queue_free(&tokens.queue);
    return objection;
}

static const char *judge_good(const struct hearing *hearing, const struct queue *bytes,
                              const struct token_reading *reading)
{
    const char *objection;

    for (size_t i = 0; i < hearing->out.queue.count; i++)
        if (beats_at(&hearing->out, i)->user != 0)
            return "the tokens are good, but the packet has tuser set";
    objection = hearing->framed ? compare_framed(hearing, bytes, &reading->suffix)
                                : compare_bytes(hearing, bytes, &reading->suffix);
    return objection != NULL ? objection : judge_value(hearing, wire_of(hearing), bytes);
}

static const char *judge_aborted(const struct hearing *hearing, const struct queue *bytes,
                                 const struct token_reading *reading)
{
    const hgum_wire wire = wire_of(hearing);
    /* Where a Rest or an Open runs to the packet's end, a cut message can look whole. */
    const bool must_not_decode = !hearing->design->schema->layout->runs_to_end;
    struct beats tokens = tokens_new(hearing->design);
    const char *objection = NULL;

    if (beats_at(&hearing->out, hearing->out.queue.count - 1)->user == 0)
        objection = "the packet ends without tuser";
    else if (must_not_decode && codec_verdict(hearing, wire, bytes) == HGUM_OK)
        objection = "the generated C decodes the aborted packet";
    else if (must_not_decode && wire != HGUM_SUFFIX &&
             tokenize(hearing->design, wire, queue_at(bytes, 0), bytes->count, &tokens) == HGUM_OK)
        objection = "the C tokenizer takes the aborted packet";
    queue_free(&tokens.queue);
    if (objection == NULL)
        return NULL;
    return arena_printf(hearing->arena, "at token %zu, %s; but %s", reading->at + 1,
                        hgum_error_text(reading->error), objection);
}

const char *judge_serializer(struct hearing *hearing)
{
    struct token_reading reading = read_tokens(hearing->design->tree, &hearing->in);
    struct queue bytes = {.item_size = 1};
    const char *objection;

    hearing->codes = reading.codes;
    beats_bytes(&hearing->out, &bytes);
    if (reading.error == HGUM_OK)
        objection = judge_good(hearing, &bytes, &reading);
    else if (hearing->value != NULL)
        objection = arena_printf(hearing->arena, "the C tokenizer's token %zu does not fit the schema",
                                 reading.at + 1);
    else
        objection = judge_aborted(hearing, &bytes, &reading);
    queue_free(&bytes);
    reading_free(&reading);
    return objection != NULL ? objection : judge_id(hearing);
}
