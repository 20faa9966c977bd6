/* The lengths of Sizeds that the sender works out. */
#ifndef GEN_PORTS_LENGTHS_H
#define GEN_PORTS_LENGTHS_H

#include "gen/ports/channels.h"

/* The number that goes on the wire for `sized`, a field of `channel`, in Verilog and in terms of the
 * channel's ports. NULL if it does not follow from those. */
const char *length_of(struct arena *arena, const struct channel *channel, const struct field *sized);

/* Declares a wire for a sum, and returns its name. */
struct namer {
    const char *(*name)(const void *context, const char *sum, unsigned bits);
    const void *context;
};

/* Whether the bytes in `sized`, a field of a step, follow from the ports of its whole beat. */
bool has_joined_length(struct arena *arena, const struct field *sized);

/* Those bytes, in as many bits as the field has, for one of the Sized's copies in the beat. */
const char *joined_length(struct arena *arena, const struct channel *beat, const struct field *sized,
                          size_t row, struct namer namer);

#endif
