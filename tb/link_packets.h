/* Cuts a message into a link's packets, for a sender that has no hgum_link to wait on. */
#ifndef TB_LINK_PACKETS_H
#define TB_LINK_PACKETS_H

#include "hgum_packet.h"
#include "tb/bytes.h"

/* Appends them to a queue of bytes. The last says whether the message is aborted. */
void add_link_packets(struct queue *out, hgum_packet_writer *writer, uint8_t destination,
                      struct bytes message, bool aborted);

#endif
