/* One short run of a few messages through some of the engines. All that it does follows from its seed. */
#ifndef TB_VERIFY_TRIAL_H
#define TB_VERIFY_TRIAL_H

#include "tb/check/rig.h"
#include "tb/verify/sample.h"

#define TRIAL_MESSAGES 6

struct scenario {
    const char *name;
    enum stage first, last;
    bool damages; /* most messages, but never the last */
    bool flushes; /* and sends no more until the far deserializer has given that element */
    bool resets;
};

static inline unsigned scenario_engines(const struct scenario *scenario)
{
    return scenario->last - scenario->first + 1;
}

struct trial {
    const struct scenario *scenario;
    uint64_t seed;
    struct sample samples[TRIAL_MESSAGES];
    size_t count;
};

/* What all trials of a design share. */
struct proving_ground {
    const struct design *design;
    struct loaded_model model;
    struct visits visited[2]; /* for each enum engine */

    /* Set for the one trial whose failure is to be shown. */
    FILE *explanation;
    const char *trace;
};

struct outcome {
    bool passed;
    uint64_t work;    /* cycles, for each engine */
    uint64_t refused; /* messages, by the first engine */
};

struct outcome trial_run(const struct proving_ground *ground, const struct trial *trial);

#endif
