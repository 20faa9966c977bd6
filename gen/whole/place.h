/* Places in a message, and other sums that are partly known before it comes. The known part takes no logic.
 */
#ifndef GEN_WHOLE_PLACE_H
#define GEN_WHOLE_PLACE_H

#include "gen/whole/logic.h"

struct place {
    const struct signal *moving; /* or NULL */
    uint64_t fixed;
};

struct place place_at(const struct signal *signal);
uint64_t place_most(struct place place);
const struct signal *place_value(struct flow *f, struct place place);

struct place place_sum(struct flow *f, struct place a, struct place b);
struct place place_times(struct flow *f, const struct signal *count, uint64_t size);

/* It means nothing if `from` is above `to`. */
struct place place_between(struct flow *f, struct place from, struct place to);

/* What takes the distance from `origin` to `at` up to a multiple of `align`. */
struct place place_padding(struct flow *f, struct place origin, struct place at, unsigned align);

const struct signal *place_above(struct flow *f, struct place a, struct place b);
const struct signal *place_differs(struct flow *f, struct place a, struct place b);

/* The place whose condition holds. At most one does. */
struct place place_chosen(struct flow *f, const struct signal *const *conditions, const struct place *places,
                          size_t count);

/* `bytes`, moved down or up by that many bytes. Moved up, it keeps at most `most` bytes. */
const struct signal *bytes_down(struct flow *f, const struct signal *bytes, const struct signal *by);
const struct signal *bytes_up(struct flow *f, const struct signal *bytes, const struct signal *by,
                              uint64_t most);

#endif
