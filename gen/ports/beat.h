/* What one beat of a channel holds: its fields, and the tokens that carry them. */
#ifndef GEN_PORTS_BEAT_H
#define GEN_PORTS_BEAT_H

#include "gen/ports/channels.h"
#include "gen/ports/labels.h"

/* A segment of a message, an element or a variant, where those inside a region follow the region's own. */
struct stretch {
    const struct segment *segment;
    struct label label;
    const struct stretch *next;
};

const struct stretch *stretches_of(struct arena *arena, const struct segment *first, struct label label);

/* Whether the segment's container has channels of its own. Any other is a region, or a field here. */
bool has_channels(const struct segment *segment);

/* Adds the fields and tokens of stretches, up to the first that has_channels(), and returns that one or NULL.
 */
const struct stretch *beat_add_run(struct channels *all, struct channel *channel,
                                   const struct stretch *stretch);

/* Adds the count or selector of the channel's part, which follows them. */
void beat_add_number(struct channels *all, struct channel *channel, struct label label);

/* Fills a channel with its lanes of the elements of its part. */
void beat_add_lanes(struct channels *all, struct channel *channel, struct label label);

/* Adds a span of its own for `lanes` values of a fixed-size layout, or with 0 for a lone one. */
void beat_add_span(struct arena *arena, struct channel *channel, const struct layout *layout, size_t lanes,
                   struct label label);

/* Once the beat is whole: takes the port from each Sized whose length the sender can work out. */
void beat_settle_lengths(struct arena *arena, struct channel *channel);

#endif
