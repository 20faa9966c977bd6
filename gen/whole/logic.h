/* A flow's conditions, and its signals side by side. Constants fold away, and take no logic. */
#ifndef GEN_WHOLE_LOGIC_H
#define GEN_WHOLE_LOGIC_H

#include "gen/whole/flow.h"

/* Conditions. The lists end with NULL. */
const struct signal *flow_and(struct flow *f, const struct signal *a, const struct signal *b);
const struct signal *flow_not(struct flow *f, const struct signal *a);
const struct signal *flow_any(struct flow *f, const char *name, const struct signal *const *conditions);
const struct signal *flow_is(struct flow *f, const struct signal *number, uint64_t value);
const struct signal *flow_above(struct flow *f, const struct signal *number, uint64_t value);

/* The signal where the condition holds, and else 0. */
const struct signal *flow_if(struct flow *f, const struct signal *condition, const struct signal *signal);

/* Side by side, the first lowest. */
const struct signal *flow_join(struct flow *f, const char *name, const struct signal *const *signals);

/* One signal that holds all those whose places are listed, and the bits that they share once. Unpacking makes
 * each a slice of `packed`, which may be another flow's copy. The list ends with NULL. */
const struct signal *flow_pack(struct flow *f, const struct signal **const *places);
void flow_unpack(struct flow *f, const struct signal *packed, const struct signal **const *places);

/* The levels of a tree of 4-input LUTs. */
unsigned levels_for(size_t inputs);

/* Those that flow_any adds to the latest of two or more conditions. */
unsigned any_levels(const struct flow *f, const struct signal *const *conditions);

#endif
