/* Packets for a deserializer: good ones in every form that it must take, and damaged ones. */
#ifndef CLI_SIM_VERIFY_PACKETS_H
#define CLI_SIM_VERIFY_PACKETS_H

#include "gen/design.h"
#include "idl/input.h"
#include "tb/beats.h"

struct packet_style {
    bool framed;
    bool damaged;          /* it may by chance still be good */
    struct queue *flushes; /* if not NULL, takes the number of beats before each flush, as size_t */
};

/* Adds a packet for the message whose prefix bytes are `value`. */
void add_packet(struct beats *script, const struct design *design, const struct bytes *value,
                struct packet_style style, uint64_t *seed);

#endif
