#include "tb/link_packets.h"

void add_link_packets(struct queue *out, hgum_packet_writer *writer, uint8_t destination,
                      struct bytes message, bool aborted)
{
    uint8_t edge[HGUM_PACKET_MAX_TAIL];
    hgum_packet_header header = {0};

    for (size_t offset = 0; (header.flags & HGUM_PACKET_LAST) == 0; offset += header.length) {
        header = hgum_packet_cut(writer, destination, offset, message.size);
        if (aborted && (header.flags & HGUM_PACKET_LAST) != 0)
            header.flags |= HGUM_PACKET_ABORT;
        queue_add(out, edge, hgum_packet_put_head(&writer->format, &header, edge));
        if (header.length != 0)
            queue_add(out, message.data + offset, header.length);
        queue_add(out, edge, hgum_packet_put_tail(&writer->format, &header, edge));
    }
}
