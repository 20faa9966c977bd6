/* The inputs of a typed sender that a kernel must drive, whatever its replies hold. */
#ifndef TB_MODEL_SENDER_INPUTS_H
#define TB_MODEL_SENDER_INPUTS_H

#include "gen/ports/channels.h"

struct sender_input {
    const char *name;
    /* It is read in a cycle where the ports `valid` and `ready` are high and `unless` is low. Each may be
     * NULL. */
    const char *valid, *ready, *unless;
};

struct sender_inputs {
    struct sender_input *items;
    size_t count;
};

struct sender_inputs sender_inputs_of(struct arena *arena, const struct channels *channels);

#endif
