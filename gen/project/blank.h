/* The message that a new project starts with. Numbers are zero, an Enum or a Union has its first choice, and
 * containers are empty, unless a length or the packet needs bytes. */
#ifndef GEN_PROJECT_BLANK_H
#define GEN_PROJECT_BLANK_H

#include "base/input.h"
#include "gen/ports/channels.h"

struct blank {
    struct bytes bytes; /* on prefix, in the arena */
    struct sighting *by_tag;
};

/* NULL after an error. */
const struct blank *blank_of(struct arena *arena, const struct design *design, struct diag *diag);

bool blank_uses(const struct blank *blank, const struct channel *channel);

/* What the port of a FIELD_NUMBER or FIELD_OTHER holds. */
uint64_t blank_number(const struct blank *blank, const struct channel *channel, const struct field *field);

/* How many beats a repeat's first channel has, at one element a beat, and without any end. */
uint64_t blank_elements(const struct blank *blank, const struct part *part);

/* Whether each container is empty, or has its first variant and that is not "other". A given format may not
 * allow that. The channels are those without --whole. */
bool blank_is_least(const struct blank *blank, const struct channels *channels);

#endif
