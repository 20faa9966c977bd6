/* Logic with no loop, written out as a pipeline. Each operation says how many LUTs deep it is, and goes into
 * the first stage that has time for it. Whatever a later stage reads is carried there through registers. */
#ifndef GEN_WHOLE_FLOW_H
#define GEN_WHOLE_FLOW_H

#include "gen/ports/module.h"

/* The levels of logic in a stage. An operation of this cost has a stage to itself. */
#define STAGE_LEVELS 4

struct signal {
    const char *name; /* in its own stage; NULL for a constant or a slice */
    unsigned bits;
    uint64_t most;  /* in a good message; a constant's value */
    unsigned zeros; /* low bits that are always 0 */
    unsigned stage, level;
    const struct signal *whole; /* whose bits from `low` up it is, or NULL */
    unsigned low;
    const char **carried; /* its registers in the stages after its own */
    size_t carried_count;
};

struct flow {
    const struct module *m;
    const char *name;  /* starts those of the stages' enables */
    const char *topic; /* starts those of signals */
    bool is_flat;      /* it has no registers */
    bool is_hurried;   /* a mask takes no stage to decode a count that comes from a register */
    const char **loads, **gaps, *moves; /* see hgum_whole_stages */
    size_t stages;
    struct operation *operations; /* so that each is written once */
    size_t operation_count;
};

#define SIGNALS(...) ((const struct signal *[]){__VA_ARGS__, NULL})

const struct signal *flow_input(struct flow *f, const char *name, unsigned bits);
const struct signal *flow_constant(struct flow *f, unsigned bits, uint64_t value);
const struct signal *flow_slice(struct flow *f, const struct signal *signal, unsigned low, unsigned bits);
bool is_constant(const struct signal *signal);
bool is_same_signal(const struct signal *a, const struct signal *b); /* each may be NULL */

/* That of which it is a slice, or else itself. */
const struct signal *whole_of(const struct signal *signal);

/* In `text`, $2 is inputs[2], and $2:8 is that cut or widened to 8 bits. `inputs` ends with NULL. */
const struct signal *flow_op(struct flow *f, const char *name, unsigned bits, unsigned cost, const char *text,
                             const struct signal *const *inputs);

/* The same signal, known to be at most `most`, in no more bits than that takes. */
const struct signal *flow_at_most(struct flow *f, const struct signal *signal, uint64_t most);

/* The first stage in which all these are ready after `cost` more levels. */
unsigned flow_stage(const struct flow *f, const struct signal *const *signals, unsigned cost);

/* The levels of logic behind the latest of these in that stage. */
unsigned flow_level(const struct signal *const *signals, unsigned stage);

/* A wire that something else drives from stage `stage`, and that a register must follow. */
const struct signal *flow_result(struct flow *f, const char *name, unsigned bits, unsigned stage);

/* The signal in that stage, which is not before its own. */
const char *flow_text(struct flow *f, const struct signal *signal, unsigned stage);
const char *flow_sized_text(struct flow *f, const struct signal *signal, unsigned stage, unsigned bits);

/* A register of the next stage that holds the elements, of `size` bytes, and zeros from `count` on. */
const struct signal *flow_masked(struct flow *f, const struct signal *bytes, uint64_t size,
                                 const struct signal *count);

/* The signal as a register gives it. */
const struct signal *flow_registered(struct flow *f, const struct signal *signal);

/* The handshake from stage 0 to `stage`. With no `out_ready`, nothing stalls, and later stages run too. */
void flow_close(struct flow *f, unsigned stage, const char *in_valid, const char *in_ready,
                const char *out_valid, const char *out_ready);

#endif
