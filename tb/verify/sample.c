#include "tb/verify/sample.h"

#include <stdlib.h>

#define ATTEMPTS 1000

static void sample_write(struct writing *w, const struct layout *layout, const struct sample *sample)
{
    w->arena = arena_new();
    w->source = &json_source;
    if (sample->json != NULL)
        value_write(w, layout, (union value){sample->json});
    else
        random_write(w, layout, &sample->random);
    arena_free(w->arena);
}

struct bytes sample_bytes(struct writing w, const struct layout *layout, const struct sample *sample)
{
    sample_write(&w, layout, sample);
    return w.out;
}

bool sample_is_valid(const struct schema *schema, const struct sample *sample)
{
    struct writing w = {.wire = HGUM_PREFIX};

    if (schema->one_wire)
        sample_write(&w, schema->layout, sample);
    free(w.out.data);
    return w.fault_count == 0;
}

bool sample_draw(const struct containers *containers, uint64_t cycles, struct sample *sample, uint64_t *seed)
{
    const struct schema *schema = containers->design->schema;

    for (unsigned i = 0; i < ATTEMPTS; i++) {
        sample->random =
            cycles > 0 && i == 0 ? long_value(containers, cycles, seed) : short_value(containers, seed);
        if (sample_is_valid(schema, sample))
            return true;
    }
    progress("%s: none of %u random values fits its lengths and has a byte, so there is nothing to send",
             schema->path, ATTEMPTS);
    return false;
}
