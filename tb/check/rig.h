/* A chain of a schema's engines on a bench, fed from a script. Each engine's every message is judged. */
#ifndef TB_CHECK_RIG_H
#define TB_CHECK_RIG_H

#include "base/input.h"
#include "tb/bench.h"
#include "tb/model/model.h"

/* In the loop's order. */
enum stage {
    STAGE_DES,
    STAGE_SER_FRAMED,
    STAGE_DES_FRAMED,
    STAGE_SER,
    STAGES
};

extern const char *const stage_names[STAGES];

static inline bool stage_serializes(enum stage stage)
{
    return stage == STAGE_SER_FRAMED || stage == STAGE_SER;
}

/* A schema with one wire keeps to it, whatever FRAMED is. */
static inline bool stage_has_frames(enum stage stage, const struct design *design)
{
    return (stage == STAGE_SER_FRAMED || stage == STAGE_DES_FRAMED) && !design->schema->one_wire;
}

/* A mark for each ROM address that an engine has held, and for each token of the tree that has passed it. */
struct visits {
    bool *addresses, *tokens;
};

struct rig_plan {
    const struct design *design;
    const struct loaded_model *model;
    enum stage first, last;

    const struct beats *script;
    const struct bytes *values; /* on prefix, for each message of the script; no data for a damaged one */
    size_t value_count;

    struct pace paces[STAGES + 1]; /* before each engine of the chain, and after the last */
    uint64_t seed;
    const char *trace;
    struct visits visited[2]; /* for each enum engine; or zeroed */
    struct beats *output;     /* takes what the chain gives for the first pass over the script; or NULL */
};

struct rig_stage {
    struct probe probe;
    uint64_t judged;    /* messages */
    uint64_t refused;   /* of those */
    struct queue codes; /* for each refused message that has had no report: those that would do, as a mask */
};

struct rig {
    struct rig_plan plan;
    struct arena *arena;
    struct bench bench;
    struct rig_stage stages[STAGES];
    struct joint joints[STAGES + 1];
    size_t joint_count;
    bool stuck;
};

/* Each of these returns false once the bench has a fault. The rig must be closed even then. */

/* Leaves the engines just out of one cycle of reset, with nothing on offer. */
bool rig_open(struct rig *rig, const struct rig_plan *plan);
void rig_close(struct rig *rig);

/* Lets the script run up to this many beats from its start, going round if need be. */
void rig_offer(struct rig *rig, uint64_t beats);

/* It is a fault if nothing moves for more cycles than rig_patience gives. */
bool rig_cycle(struct rig *rig);
uint64_t rig_patience(const struct rig *rig);

/* One cycle of reset. The script then goes on from the start of the message under way. */
bool rig_reset(struct rig *rig);

/* Runs until every engine has passed this many messages, and checks that nothing follows. */
bool rig_finish(struct rig *rig, uint64_t messages);

/* After a fault: who waits for whom if the rig is stuck, and each engine's message so far. */
void rig_explain(const struct rig *rig, FILE *out);

#endif
