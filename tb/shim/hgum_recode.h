/* The generated C of a model, for a harness that cannot know its types. */
#ifndef HGUM_RECODE_H
#define HGUM_RECODE_H

#include <stddef.h>
#include <stdint.h>

#include "hgum_error.h"
#include "hgum_rom.h"
#include "hgum_wire.h"

struct recoded {
    hgum_error error;
    uint8_t *data; /* from malloc; NULL after an error */
    size_t size;
};

struct codec_calls {
    /* Decodes into the generated structs, and encodes those. */
    struct recoded (*recode)(hgum_wire from, const uint8_t *data, size_t size, hgum_wire to);
    const hgum_rom *rom;
    uint32_t fingerprint;
};

#endif
