/* The lengths of Sizeds that the sender works out. The emitters declare any wires that their text needs. */
#ifndef GEN_PORTS_LENGTHS_H
#define GEN_PORTS_LENGTHS_H

#include "gen/ports/module.h"

/* Whether the length of `sized`, a field of `channel`, follows from the channel's ports. */
bool has_known_length(struct arena *arena, const struct channel *channel, const struct field *sized);

/* The number that then goes on the wire, in terms of those ports. */
const char *emit_length(const struct module *module, const struct channel *channel,
                        const struct field *sized);

/* Whether the bytes in `sized`, a field of a step, follow from the ports of its whole beat. */
bool has_joined_length(struct arena *arena, const struct field *sized);

/* Those bytes, in as many bits as the field has, for one of the Sized's copies in the beat. */
const char *emit_joined_length(const struct module *module, const struct channel *beat,
                               const struct field *sized, size_t row);

#endif
