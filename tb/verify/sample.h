/* A value that a trial sends. It is made up afresh each time that it is written, until it is shrunk. */
#ifndef TB_VERIFY_SAMPLE_H
#define TB_VERIFY_SAMPLE_H

#include "idl/value/json.h"
#include "tb/verify/lengths.h"

struct sample {
    struct random_value random;
    const json_t *json; /* in its place, or NULL */
};

/* `w` needs no arena and no source. The caller frees the bytes. */
struct bytes sample_bytes(struct writing w, const struct layout *layout, const struct sample *sample);

/* A given format's lengths can rule a value out, and so can its having no bytes. */
bool sample_is_valid(const struct schema *schema, const struct sample *sample);

/* A valid one, and a long one if it may take `cycles`. False, after saying so, if it finds none. */
bool sample_draw(const struct containers *containers, uint64_t cycles, struct sample *sample, uint64_t *seed);

#endif
