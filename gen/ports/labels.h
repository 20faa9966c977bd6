/* The names that ports wish for, which follow from their paths. name_ports() settles them. */
#ifndef GEN_PORTS_LABELS_H
#define GEN_PORTS_LABELS_H

#include "gen/rom/tree.h"

/* What a type is called where it stands. */
struct label {
    const char *outer;  /* starts its members' names */
    const char *itself; /* for a type with no members */
    const char *doc;
};

/* The label of what lies at the end of `descent`, below the label of a message, an element or a variant. */
struct label label_below(struct arena *arena, struct label label, const struct descent *descent);
struct label member_label(struct arena *arena, struct label label, const struct member *member);
struct label arm_label(struct arena *arena, struct label label, const struct layout_arm *arm);

/* `is_data`: the elements lie side by side in lanes. */
struct label element_label(struct arena *arena, struct label label, const struct layout *element,
                           bool is_data);

/* "outer_inner", where `inner` is any text. */
const char *joined(struct arena *arena, const char *outer, const char *inner);

#endif
