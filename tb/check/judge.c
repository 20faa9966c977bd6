#include "tb/check/judge.h"

#include <stdlib.h>
#include <string.h>

static struct recoded to_prefix(const struct hearing *hearing, hgum_wire wire, const struct queue *bytes)
{
    /* An exact copy, so that a sanitizer sees any read past the end. */
    uint8_t *copy = allocated(malloc(bytes->count + (bytes->count == 0)));
    struct recoded result;

    if (bytes->count != 0)
        memcpy(copy, queue_at(bytes, 0), bytes->count);
    result = hearing->codec->recode(wire, copy, bytes->count, HGUM_PREFIX);
    free(copy);
    return result;
}

hgum_error codec_verdict(const struct hearing *hearing, hgum_wire wire, const struct queue *bytes)
{
    const struct recoded result = to_prefix(hearing, wire, bytes);

    free(result.data);
    return result.error;
}

const char *judge_value(const struct hearing *hearing, hgum_wire wire, const struct queue *bytes)
{
    const struct bytes *value = hearing->value;
    struct recoded result;
    bool same;

    if (value == NULL)
        return NULL;
    result = to_prefix(hearing, wire, bytes);
    if (result.error != HGUM_OK)
        return arena_printf(hearing->arena, "the generated C refuses a good message: %s",
                            hgum_error_text(result.error));
    same = bytes_equal(recoded_bytes(result), *value);
    free(result.data);
    return same ? NULL : "the generated C decodes another value than the one that was sent";
}

const char *judge_id(const struct hearing *hearing)
{
    const uint8_t *id = beats_at(&hearing->in, 0)->id;

    for (size_t i = 0; i < hearing->out.queue.count; i++)
        if (memcmp(beats_at(&hearing->out, i)->id, id, BEAT_ID_BYTES) != 0)
            return arena_printf(hearing->arena, "beat %zu of the output has another tid than its message",
                                i + 1);
    return NULL;
}
