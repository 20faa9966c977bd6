/* A message that is a Union, perhaps after some fixed-size fields, of which only some variants need the
 * engine. Each side gets a receiver and a sender of its own, whose ports have the same names as those that a
 * kernel sees. */
#ifndef GEN_WHOLE_FORK_H
#define GEN_WHOLE_FORK_H

#include "gen/whole/plan.h"

enum fork_side {
    BY_PIPELINE,
    BY_ENGINE,
    FORK_SIDES
};

struct fork {
    const struct layout *choice;
    uint64_t selector_at;
    const bool *is_walked; /* by variant: it takes the engine */
    const struct whole *pipeline;
    const struct channels *sides[FORK_SIDES];
    size_t shared_ports; /* of both sides' first channels. They come first, and the last is the variant. */
};

/* It has only `channels` and `fork`. NULL unless the message is such a Union. */
const struct whole *fork_plan(struct arena *arena, const struct design *design, struct diag *diag);

void emit_fork_receiver(struct output *output, const struct whole *whole);
void emit_fork_sender(struct output *output, const struct whole *whole);

#endif
