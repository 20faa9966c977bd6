/* Reads into the backlog, and hands the backlog to the packet reader. */
#include "hgum_link_private.h"

#include <string.h>
#include <unistd.h>

/* In the backlog, before each datagram. */
struct record {
    size_t size;
    hgum_link_peer peer;
};

#define READ_BYTES (2 * HGUM_LINK_CHUNK)

bool hgum_link_make_room(hgum_link *link)
{
    if (link->start == link->end)
        link->start = link->end = 0;
    if (link->backlog_bytes - link->end < READ_BYTES && link->start > 0) {
        link->end -= link->start;
        memmove(link->backlog, link->backlog + link->start, link->end);
        link->start = 0;
    }
    return link->backlog_bytes - link->end >= READ_BYTES;
}

static hgum_error fill_datagram(hgum_link *link)
{
    struct record record = {.peer.size = sizeof record.peer.address};
    uint8_t *at = link->backlog + link->end;
    ssize_t size = recvfrom(link->in.fd, at + sizeof record, READ_BYTES - sizeof record, 0,
                            (struct sockaddr *)&record.peer.address, &record.peer.size);
    if (size < 0)
        return hgum_link_failure();
    if (size == 0 && !link->in.is_connectionless)
        return HGUM_E_CLOSED;
    record.size = (size_t)size;
    memcpy(at, &record, sizeof record);
    link->end += sizeof record + record.size;
    return HGUM_OK;
}

hgum_error hgum_link_fill(hgum_link *link)
{
    if (link->in.has_boundaries)
        return fill_datagram(link);
    ssize_t size = read(link->in.fd, link->backlog + link->end, READ_BYTES);
    if (size <= 0)
        return size < 0 ? hgum_link_failure() : HGUM_E_CLOSED;
    link->end += (size_t)size;
    return HGUM_OK;
}

static hgum_error take(hgum_link *link, size_t size)
{
    size_t used;
    hgum_error error = hgum_packet_read(&link->reader, link->backlog + link->start, size, &used);
    link->start += used;
    return error;
}

static hgum_error take_from_datagram(hgum_link *link)
{
    if (!link->in_datagram) {
        struct record record;
        memcpy(&record, link->backlog + link->start, sizeof record);
        link->start += sizeof record;
        link->datagram_left = record.size;
        link->datagram_peer = record.peer;
    }
    link->in_datagram = link->datagram_left > 0;
    if (!link->in_datagram)
        return hgum_packet_boundary(&link->reader);

    size_t before = link->start;
    hgum_error error = take(link, link->datagram_left);
    link->datagram_left -= link->start - before;
    if (link->reader.whole || error == HGUM_E_ABORTED)
        link->peer = link->datagram_peer;
    return error;
}

/* Stops at an error, a whole message or the backlog's end. */
static hgum_error take_backlog(hgum_link *link)
{
    hgum_error error = HGUM_OK;
    while (!error && !link->reader.whole && (link->start < link->end || link->in_datagram)) {
        error = link->in.has_boundaries ? take_from_datagram(link) : take(link, link->end - link->start);
    }
    return error;
}

static hgum_error refill(hgum_link *link, int64_t deadline)
{
    link->start = link->end = 0;
    for (;;) {
        struct pollfd readable = {link->in.fd, POLLIN, 0};
        hgum_error error = hgum_link_fill(link);
        if (error != HGUM_E_TIMEOUT)
            return error;
        error = hgum_link_wait(&readable, 1, deadline);
        if (error)
            return error;
    }
}

hgum_error hgum_link_receive(hgum_link *link, hgum_message *message, int timeout_ms)
{
    if (link->in.fd < 0)
        return HGUM_E_USAGE;
    int64_t deadline = hgum_link_deadline(timeout_ms);
    link->reader.whole = false;

    hgum_error error = take_backlog(link);
    while (!error && !link->reader.whole) {
        error = refill(link, deadline);
        if (!error)
            error = take_backlog(link);
        if (!error && !link->reader.whole && hgum_link_expired(deadline))
            error = HGUM_E_TIMEOUT;
    }
    if (!error || error == HGUM_E_ABORTED)
        *message = link->reader.message;
    return hgum_link_pump_blame(&link->from_device, error);
}
