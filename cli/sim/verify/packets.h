/* Packets for a deserializer: good ones in every form that it must take, and damaged ones. */
#ifndef CLI_SIM_VERIFY_PACKETS_H
#define CLI_SIM_VERIFY_PACKETS_H

#include "gen/design.h"
#include "idl/input.h"
#include "tb/beats.h"

/* Adds a packet for the message whose prefix bytes are `value`. A damaged one may by chance be good. */
void add_packet(struct beats *script, const struct design *design, const struct bytes *value, bool framed,
                bool damaged, uint64_t *seed);

#endif
