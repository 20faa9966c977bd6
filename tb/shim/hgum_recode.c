#include "hgum_recode.h"

#include <stdlib.h>

/* The generated C, and NAMED(), which gives its identifiers. */
#include "codec_parts.h"

static struct recoded hgum_recode_encode(const NAMED(message) * message, hgum_wire wire)
{
    hgum_result result = NAMED(size)(message, wire);
    struct recoded out = {result.error, NULL, result.size};

    if (out.error != HGUM_OK)
        return out;
    out.data = malloc(out.size);
    if (out.data == NULL) {
        out.error = HGUM_E_NO_MEMORY;
        return out;
    }
    result = NAMED(encode)(message, wire, out.data, out.size);
    out.error = result.error;
    if (out.error == HGUM_OK && result.size != out.size)
        out.error = HGUM_E_NO_SPACE;
    if (out.error != HGUM_OK) {
        free(out.data);
        out.data = NULL;
    }
    return out;
}

static struct recoded hgum_recode(hgum_wire from, const uint8_t *data, size_t size, hgum_wire to)
{
    const hgum_result need = NAMED(decode_memory)(from, data, size);
    struct recoded out = {HGUM_E_NO_MEMORY, NULL, 0};
    NAMED(message) *message = malloc(sizeof *message);

    /* Bad bytes go to the decoder too, with room enough that it finds their fault for itself. */
    const size_t room = need.error == HGUM_OK ? need.size : 64 * size;
    void *memory = malloc(room + 1);

    if (message != NULL && memory != NULL)
        out.error = NAMED(decode)(message, from, data, size, memory, room).error;
    if (out.error == HGUM_OK)
        out = hgum_recode_encode((const NAMED(message) *)message, to);
    free(memory);
    free(message);
    return out;
}

__attribute__((visibility("default")))
const struct codec_calls hgum_codec_calls = {hgum_recode, &NAMED(rom), NAMED_FINGERPRINT};
