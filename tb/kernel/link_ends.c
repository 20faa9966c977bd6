#include "tb/kernel/link_ends.h"

#include <stdlib.h>

#include "tb/link_packets.h"

#define PACKET_BYTES 8192
#define MOST_REPLY_BYTES ((size_t)256 << 20)

struct link_ends {
    hgum_packet_writer writer;
    hgum_packet_reader reader;
    struct queue bytes;
    struct packet transfer;
    uint8_t *reply; /* only the pages that a reply fills take memory */
};

static hgum_packet_format format_of(const struct design *design)
{
    return (hgum_packet_format){design->schema->fingerprint, design->options.bus_bytes, HGUM_GALAPAGOS_NONE};
}

static void start_session(const struct kernel *kernel, uint8_t source)
{
    hgum_packet_writer *writer = &kernel->link->writer;
    const hgum_packet_format format = format_of(kernel->plan.request);

    hgum_packet_writer_init(writer, &format, PACKET_BYTES, source,
                            (writer->session + 1) & HGUM_PACKET_NUMBER_MAX);
}

void link_ends_reset(struct kernel *kernel)
{
    const hgum_packet_format format = format_of(kernel->plan.reply);

    if (!kernel->plan.request->options.link)
        return;
    if (kernel->link == NULL) {
        kernel->link = arena_alloc(kernel->arena, 1, sizeof *kernel->link);
        kernel->link->bytes.item_size = 1;
        kernel->link->reply = allocated(malloc(MOST_REPLY_BYTES));
    }
    hgum_packet_reader_init(&kernel->link->reader, &format, true, kernel->link->reply, MOST_REPLY_BYTES);
    start_session(kernel, 0);
}

void link_ends_free(struct kernel *kernel)
{
    if (kernel->link == NULL)
        return;
    queue_free(&kernel->link->bytes);
    free(kernel->link->reply);
}

const struct packet *link_ends_cut(struct kernel *kernel, const struct packet *request)
{
    struct link_ends *link = kernel->link;

    if (request->id[0] != link->writer.source)
        start_session(kernel, request->id[0]);
    queue_drop(&link->bytes, link->bytes.count);
    add_link_packets(&link->bytes, &link->writer, request->id[1], request->bytes, request->bad);
    link->transfer = (struct packet){.bytes = queue_bytes(&link->bytes)};
    return &link->transfer;
}

bool link_ends_join(struct kernel *kernel, struct packet *packet)
{
    hgum_packet_reader *reader = &kernel->link->reader;
    hgum_error error = HGUM_OK;

    for (size_t offset = 0, used = 0; offset < packet->bytes.size && error == HGUM_OK; offset += used)
        error = hgum_packet_read(reader, packet->bytes.data + offset, packet->bytes.size - offset, &used);

    const bool ends_reply = reader->whole || error == HGUM_E_ABORTED;
    *packet = (struct packet){{(uint8_t *)reader->message.bytes, reader->whole ? reader->message.size : 0},
                              {reader->header.destination},
                              error == HGUM_E_ABORTED};
    if (error == HGUM_OK || error == HGUM_E_ABORTED)
        error = hgum_packet_boundary(reader);
    if (error != HGUM_OK) {
        diag_error(kernel->diag, kernel->plan.model.top, NULL, "m_axis gave a bad link packet: %s",
                   hgum_error_text(error));
        return false;
    }

    /* The rest of the harness counts replies, where the monitor has counted a packet. */
    kernel->out.messages -= !ends_reply;
    kernel->out.inside = !ends_reply;
    return ends_reply;
}
