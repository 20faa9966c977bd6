/* The deserializer against the C tokenizer, and both against the generated C and the schema's tree. */
#include <stdlib.h>
#include <string.h>

#include "tb/check/judge.h"
#include "tb/check/tokens.h"

static hgum_wire wire_of(const struct hearing *hearing)
{
    return hearing->framed ? HGUM_FRAMED : HGUM_PREFIX;
}

hgum_error packet_fault(const struct design *design, const struct beats *packet)
{
    hgum_error fault = HGUM_OK;

    for (size_t i = 0; i < packet->queue.count; i++) {
        const struct beat *beat = beats_at(packet, i);
        struct beat packed;

        beat_keep(&packed, beat->last || design->options.partial_beats ? beat_kept(beat) : packet->width);
        if (beat->user != 0)
            return HGUM_E_BAD_PACKET;
        if (memcmp(packed.keep, beat->keep, sizeof packed.keep) != 0)
            fault = design->options.partial_beats ? HGUM_E_BAD_PACKET : HGUM_E_PARTIAL_BEAT;
    }
    return fault;
}

static const char *compare_tokens(const struct hearing *hearing, const struct beats *expected, size_t count)
{
    const struct tree *tree = hearing->design->tree;

    for (size_t i = 0; i < count && i < expected->queue.count; i++) {
        const struct beat *got = beats_at(&hearing->out, i);
        const struct beat *wanted = beats_at(expected, i);

        if (memcmp(got, wanted, sizeof *got + expected->width) != 0)
            return arena_printf(hearing->arena,
                                "token %zu differs from the C tokenizer's\n  RTL: %s\n  C:   %s", i + 1,
                                describe_token(tree, got, expected->width).text,
                                describe_token(tree, wanted, expected->width).text);
    }
    return NULL;
}

/* The tokens before the error may stop anywhere. After a partial beat, they are unknown. */
static const char *judge_bad_packet(struct hearing *hearing, hgum_error fault, const struct beats *expected)
{
    const struct beat *last = beats_at(&hearing->out, hearing->out.queue.count - 1);
    const uint8_t code = last->data[0];
    const bool fits = fault == HGUM_E_BAD_PACKET ? code == fault
                                                 : (code != HGUM_OK && code <= HGUM_E_PARTIAL_BEAT) ||
                                                       code == HGUM_E_LENGTH || code == HGUM_E_CONSTANT;
    struct beats wanted = tokens_new(hearing->design);
    struct beat *error = beats_add(&wanted, NULL);
    bool same;

    error->data[0] = fits ? code : (uint8_t)fault;
    error->user = 1U << HGUM_TUSER_ERROR;
    error->last = true;
    beats_set_id(&wanted, 0, last->id, 8 * BEAT_ID_BYTES);
    hearing->codes = 1U << error->data[0];
    same = memcmp(last, error, sizeof *last + wanted.width) == 0;
    queue_free(&wanted.queue);
    if (!same)
        return arena_printf(hearing->arena, "%s, but the last token is: %s", hgum_error_text(fault),
                            describe_token(hearing->design->tree, last, hearing->out.width).text);
    for (size_t i = 0; i + 1 < hearing->in.queue.count; i++)
        if (beat_kept(beats_at(&hearing->in, i)) != hearing->in.width)
            return NULL;
    if (beat_kept(beats_at(&hearing->in, hearing->in.queue.count - 1)) == 0 || fault == HGUM_E_BAD_PACKET)
        return compare_tokens(hearing, expected, hearing->out.queue.count - 1);
    return NULL;
}

static bool has_const(const struct schema *schema)
{
    for (size_t i = 0; i < schema->layout_count; i++)
        if (schema->layouts[i]->type->kind == TYPE_CONST)
            return true;
    return false;
}

/* The generated C also checks bools, enums and Consts, and may meet one before a fault of structure. */
static const char *compare_verdicts(const struct hearing *hearing, const struct queue *bytes,
                                    hgum_error verdict)
{
    const hgum_error decoded = codec_verdict(hearing, wire_of(hearing), bytes);

    if ((decoded == HGUM_OK) == (verdict == HGUM_OK) || decoded == HGUM_E_BOOL || decoded == HGUM_E_ENUM ||
        (decoded == HGUM_E_CONSTANT && has_const(hearing->design->schema)))
        return NULL;
    return arena_printf(hearing->arena,
                        "the verdicts differ: the RTL says \"%s\", and the generated C \"%s\"",
                        hgum_error_text(verdict), hgum_error_text(decoded));
}

/* A lenient packet has other bytes than its tokens give, but the same value. */
static const char *compare_with_packet(const struct hearing *hearing, const struct queue *packet,
                                       const struct queue *from_tokens)
{
    const struct recoded plain =
        hearing->codec->recode(HGUM_PREFIX, queue_at(packet, 0), packet->count, HGUM_PREFIX);
    struct hearing known = *hearing;
    const char *objection;

    known.value = &(struct bytes){plain.data, plain.size};
    objection = plain.error == HGUM_OK ? judge_value(&known, HGUM_PREFIX, from_tokens) : NULL;
    free(plain.data);
    return objection;
}

/* The RTL and the C tokenizer share a ROM, so a fault in it would escape the two of them. */
static const char *compare_with_tree(const struct hearing *hearing, const struct queue *bytes)
{
    struct token_reading reading = read_lenient_tokens(hearing->design->tree, &hearing->out);
    size_t wrong = reading.error != HGUM_OK ? reading.at + 1 : 0;
    const char *objection;

    for (size_t i = 0; wrong == 0 && i < reading.notes.count; i++) {
        const struct token_note *note = reading_note(&reading, i);
        const struct beat *token = beats_at(&hearing->out, i);

        if (token->dest != note->token->tag || token_flag(token, HGUM_TUSER_FINAL) != note->final)
            wrong = i + 1;
    }
    objection =
        wrong != 0 ? arena_printf(hearing->arena, "token %zu is not the one that the schema has there", wrong)
        : hearing->design->schema->one_wire ? compare_with_packet(hearing, bytes, &reading.suffix)
                                            : judge_value(hearing, HGUM_SUFFIX, &reading.suffix);
    reading_free(&reading);
    return objection;
}

static const char *judge_bytes(struct hearing *hearing, const struct queue *bytes,
                               const struct beats *expected)
{
    const struct beat *last = beats_at(expected, expected->queue.count - 1);
    const hgum_error verdict = token_flag(last, HGUM_TUSER_ERROR) ? (hgum_error)last->data[0] : HGUM_OK;
    const char *objection = compare_tokens(hearing, expected, hearing->out.queue.count);

    hearing->codes = verdict != HGUM_OK ? 1U << verdict : 0;
    if (objection != NULL)
        return objection;
    if (hearing->value == NULL)
        objection = compare_verdicts(hearing, bytes, verdict);
    else if (verdict != HGUM_OK)
        objection = arena_printf(hearing->arena, "a good message is refused: %s", hgum_error_text(verdict));
    else
        objection = judge_value(hearing, wire_of(hearing), bytes);
    return objection != NULL || verdict != HGUM_OK ? objection : compare_with_tree(hearing, bytes);
}

const char *judge_deserializer(struct hearing *hearing)
{
    const hgum_error fault = packet_fault(hearing->design, &hearing->in);
    struct beats expected = tokens_new(hearing->design);
    struct queue bytes = {.item_size = 1};
    const char *objection = judge_id(hearing);

    beats_bytes(&hearing->in, &bytes);
    bytes.count = without_padding(hearing->design, wire_of(hearing), queue_bytes(&bytes)).size;
    tokenize(hearing->design, wire_of(hearing), queue_at(&bytes, 0), bytes.count, &expected);
    beats_set_id(&expected, 0, beats_at(&hearing->in, 0)->id, 8 * BEAT_ID_BYTES);
    if (objection == NULL)
        objection = fault != HGUM_OK ? judge_bad_packet(hearing, fault, &expected)
                                     : judge_bytes(hearing, &bytes, &expected);
    queue_free(&expected.queue);
    queue_free(&bytes);
    return objection;
}
