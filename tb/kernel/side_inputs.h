/* A kernel's inputs beside aclk, aresetn and the streams: further clocks and resets, or else tied to 0. */
#ifndef TB_KERNEL_SIDE_INPUTS_H
#define TB_KERNEL_SIDE_INPUTS_H

#include "base/diag.h"
#include "tb/bench.h"

/* So that no two edges of a clock fall on one tick. */
#define SIDE_CLOCK_MOST_TERM MODEL_TICKS

struct side_drive {
    const char *name;
    unsigned cycles, per; /* of a clock, and of aclk in the same time; 0 for a reset */
    bool active_high;     /* of a reset */
};

struct side_plan {
    const struct side_drive *drives;
    size_t count;
};

/* False, after an error, if the top module has no such input of one bit. */
bool side_inputs_connect(struct bench *bench, const struct side_plan *plan, const char *top,
                         struct diag *diag);

/* The cycles of aclk that hold one of the slowest clock. */
unsigned side_inputs_slowness(const struct side_plan *plan);

/* Names those that are tied off. */
void side_inputs_explain(FILE *out, const struct bench *bench, const char *top);

#endif
