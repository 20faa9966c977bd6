/* A generated engine inside the user's kernel, with the typed ports around it if it has them. */
#ifndef TB_KERNEL_ENGINE_H
#define TB_KERNEL_ENGINE_H

#include "gen/ports/channels.h"
#include "tb/probe.h"

struct watched_engine {
    struct probe probe;
    const struct design *design;

    /* The instance that the user wrote: the receiver or the sender if there is one, else the engine. */
    const char *name;
    const struct channels *channels; /* NULL where the kernel uses the token port */
    const struct device *device;
    struct diag notes; /* takes the refusals, which are no errors of the run */
    bool is_quiet;     /* someone else tells of those */
    bool was_misfed;   /* a serializer has refused a message that the kernel did not abort */

    /* Of a deserializer's message under way. */
    uint32_t latest_tag;
    bool has_latest, refusal_told;

    /* Of a receiver: it has found a bad one, in the beat that this token ends. */
    struct pin flawed;
    bool has_flaw;
    uint32_t flawed_tag;
};

/* Given the probe and the design, finds the rest. */
void engine_identify(struct watched_engine *engine, const struct device *device, struct arena *arena,
                     struct diag *diag);

/* Call after each cycle. Reports each message that the engine refuses, with its place in the schema. */
void engine_note_errors(struct watched_engine *engine, uint64_t cycle);

/* A receiver offers a verdict, and done_ready is low. */
bool engine_holds_verdict(const struct watched_engine *engine);

/* Who waits for whom. */
void engine_explain_wait(FILE *out, const struct watched_engine *engine, struct arena *arena);

/* For a serializer whose input has just broken `rule`: the same, with its place. */
const char *engine_broken_rule(const struct watched_engine *engine, const char *rule, struct arena *arena);

#endif
