/* Between the ports of whole beats and the wires of their steps: see joins.h. steps.c has what both sides
 * need, gather.c the receiver's part, and scatter.c the sender's. */
#ifndef GEN_PORTS_STEPS_H
#define GEN_PORTS_STEPS_H

#include "gen/ports/module.h"

/* Declares a wire for each port that the steps would have. */
void declare_steps(const struct module *m);

/* Where the step on offer lies in its beat, by part. */
struct positions {
    const char **row;  /* of a small repeat's element, among all those side by side */
    const char **word; /* of its lanes, in its row */
};

/* After emit_marks(). */
struct positions emit_positions(const struct module *m);

/* The step that starts a beat, and has no twin later in it. */
bool is_lone_first(const struct channel *step);

/* The parameters and the connections that tell hgum_whole_store or hgum_whole_pick of a port's layout, where
 * a step has `word_bits` of it. */
struct grid {
    const char *parameters, *place;
};

struct grid grid_of(const struct module *m, const struct positions *at, const struct channel *step,
                    const struct field *port, uint64_t word_bits);

/* The bits of a port that one step has. */
uint64_t word_bits_of(const struct field *field, const struct field *port);

/* The signals by which the engine's side gives verdicts, and the tid of a step. */
struct verdict {
    const char *valid, *ready, *error, *id, *step_id;
};

struct verdict declare_verdict(const struct module *m);
void emit_gather(const struct module *m, const struct verdict *verdict);

/* `scatters` is to be high while a beat that has been taken has steps left. `due` is by step. */
void emit_scatter(const struct module *m, const char *scatters, const char *const *due);

#endif
