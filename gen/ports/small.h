/* Which values --whole gives in one beat. */
#ifndef GEN_PORTS_SMALL_H
#define GEN_PORTS_SMALL_H

#include "gen/rom/tree.h"

/* Even without --whole, a Fixed up to this size is a field. A larger one never fits a token. */
#define SMALL_BYTES HGUM_MAX_TOKEN_BYTES

/* A pipeline lays no more than this side by side. Behind an engine, a wider small repeat keeps its channels.
 */
#define MOST_SPREAD_BYTES 8192

bool is_small(const struct layout *layout);

/* The most elements of a repeat in a small value, where a short length around it may be the only bound. */
size_t small_lanes(const struct layout *repeat);

/* Whether a part of a small value is within MOST_SPREAD_BYTES. */
bool can_spread(const struct layout *layout);

/* Whether a beat runs on through all of the segment's container, if it has one. */
bool is_joined(const struct segment *segment);

/* The same for it and all after it. */
bool all_are_joined(const struct segment *segment);

/* Without this, a message has the same ports with --whole as without. */
bool has_beat_to_join(const struct schema *schema);

#endif
