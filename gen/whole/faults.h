/* The checks of a beat, and the logic that picks the first to fail. */
#ifndef GEN_WHOLE_FAULTS_H
#define GEN_WHOLE_FAULTS_H

#include "gen/whole/logic.h"

/* Conditions in the order that a verdict prefers. Each counts only if none before it holds. */
struct faults {
    struct fault {
        const struct signal *holds, *code;
    } * list;
    size_t count;
};

void add_fault(struct flow *f, struct faults *faults, const struct signal *holds, const struct signal *code);

/* Whether any holds, and the first one's code or 0. */
struct fault first_fault(struct flow *f, struct faults faults);

#endif
