/* The part of the report that says which way through the typed ports each part of a message takes. */
#ifndef GEN_REPORT_WHOLE_H
#define GEN_REPORT_WHOLE_H

#include <jansson.h>

#include "gen/whole/fork.h"

/* What --whole makes of a message, whether or not the design has that option. */
struct ways {
    const struct whole *plan;
    const struct fork *fork; /* or NULL */
};

struct ways find_ways(struct arena *arena, const struct design *design);

/* Whether the design's typed ports hold an engine. */
bool needs_engine(const struct design *design, struct ways ways);

/* Under --whole: which way each part of the message takes, in which beat, and what keeps a container from
 * being small. Else empty. */
json_t *describe_whole(struct arena *arena, const struct design *design, struct ways ways);

#endif
