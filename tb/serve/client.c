#include "tb/serve/client.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/diag.h"
#include "tb/link_packets.h"

#define READ_BYTES ((size_t)64 << 10)

/* With this much unread, a host's requests wait. A UDP host cannot be made to wait, so it is also how much of
 * its requests is kept. */
#define HELD_BYTES ((size_t)64 << 20)

/* Requests that are in the kernel already can add to that. With this much, the host is cut off. */
#define MOST_UNSENT_BYTES (4 * HELD_BYTES)

const char *link_error_cause(hgum_error error)
{
    return error == HGUM_E_IO ? strerror(errno) : hgum_error_text(error);
}

struct client *client_new(const hgum_link_config *config, int fd, const hgum_link_peer *peer)
{
    const hgum_packet_format format = {config->receive_fingerprint, config->word_bytes, config->galapagos};
    struct client *client = allocated(calloc(1, sizeof *client + HGUM_LINK_MEMORY(0) + config->max_message));
    hgum_link_config sending = *config;

    sending.max_message = 0;
    sending.memory = client->memory;
    sending.memory_bytes = HGUM_LINK_MEMORY(0);
    if (hgum_link_attach(&client->link, &sending, -1, fd) != HGUM_OK) {
        free(client);
        return NULL;
    }
    if (peer != NULL)
        client->link.peer = *peer;
    client->fd = fd;
    client->is_stream = peer == NULL;
    client->requests.item_size = sizeof(struct request);
    client->unsent.item_size = 1;
    hgum_packet_reader_init(&client->reader, &format, !client->is_stream,
                            client->memory + HGUM_LINK_MEMORY(0), config->max_message);
    return client;
}

static void give_up_replies(struct client *client, const char *cause)
{
    if (client->unsent.count != 0)
        progress("a reply is lost: %s", cause);
    queue_free(&client->unsent);
    client->gone = true;
}

void client_free(struct client *client)
{
    give_up_replies(client, "its host has not read it");
    while (client->requests.count != 0)
        client_drop_request(client);
    queue_free(&client->requests);
    hgum_link_close(&client->link, 0);
    if (client->is_stream)
        close(client->fd);
    free(client);
}

/* ---- Requests ---- */

static void note_refusal(struct client *client, hgum_error error)
{
    const hgum_packet_reader *reader = &client->reader;
    const char *cause = hgum_error_text(error);

    client->is_foreign |= error == HGUM_E_LINK_SCHEMA || error == HGUM_E_LINK_WORD;
    if (error == HGUM_E_LINK_SCHEMA)
        progress("%s: %s: its fingerprint is 0x%08" PRIx32 ", and the kernel's is 0x%08" PRIx32,
                 client->place, cause, reader->header.fingerprint, reader->format.fingerprint);
    else if (error == HGUM_E_LINK_WORD)
        progress("%s: %s: its --bus-bytes is %u, and the kernel's is %u", client->place, cause,
                 reader->header.word_bytes, reader->format.word_bytes);
    else if (error != HGUM_OK)
        progress("%s: %s%s", client->place, cause, error == HGUM_E_TOO_LARGE ? "; raise --max-message" : "");
}

static void keep_request(struct client *client, bool aborted)
{
    const hgum_message *message = &client->reader.message;
    struct request request = {
        {client->number, client->reader.header.session, message->source}, *message, aborted};

    if (client->request_bytes > HELD_BYTES && !client->is_stream) {
        progress("%s: a request is lost: its host is %zu MiB ahead", client->place, HELD_BYTES >> 20);
        return;
    }
    request.message.bytes = memcpy(allocated(malloc(message->size + 1)), message->bytes, message->size);
    queue_add(&client->requests, &request, 1);
    client->request_bytes += sizeof request + message->size;
    client->sessions[message->source] = request.asker.session;
}

static void take_bytes(struct client *client, const uint8_t *bytes, size_t size)
{
    for (size_t at = 0, used; at < size; at += used) {
        const hgum_error error = hgum_packet_read(&client->reader, bytes + at, size - at, &used);

        if (client->reader.whole || error == HGUM_E_ABORTED)
            keep_request(client, error == HGUM_E_ABORTED);
        else
            note_refusal(client, error);
    }
}

void client_take_datagram(struct client *client, const uint8_t *bytes, size_t size)
{
    take_bytes(client, bytes, size);
    note_refusal(client, hgum_packet_boundary(&client->reader));
}

static bool wants_bytes(const struct client *client)
{
    return !client->ended && client->request_bytes < READ_BYTES;
}

static void read_stream(struct client *client)
{
    uint8_t bytes[READ_BYTES];
    const ssize_t size = read(client->fd, bytes, sizeof bytes);

    if (size > 0)
        take_bytes(client, bytes, (size_t)size);
    else if (size == 0 || errno != EAGAIN)
        client->ended = true;
}

const struct request *client_next_request(const struct client *client)
{
    return client->requests.count != 0 && client->unsent.count < HELD_BYTES ? queue_at(&client->requests, 0)
                                                                            : NULL;
}

void client_drop_request(struct client *client)
{
    const struct request *request = queue_at(&client->requests, 0);

    client->request_bytes -= sizeof *request + request->message.size;
    free((void *)request->message.bytes);
    queue_drop(&client->requests, 1);
}

/* ---- Replies ---- */

static void write_stream(struct client *client)
{
    const ssize_t size = send(client->fd, queue_at(&client->unsent, 0), client->unsent.count, MSG_NOSIGNAL);

    if (size >= 0)
        queue_drop(&client->unsent, (size_t)size);
    else if (errno != EAGAIN)
        give_up_replies(client, "its host has left");
}

void send_reply(hgum_link *link, uint8_t destination, const void *bytes, size_t size)
{
    const hgum_error error = bytes != NULL ? hgum_link_send(link, destination, bytes, size, HGUM_LINK_FOREVER)
                                           : hgum_link_abort(link, destination, HGUM_LINK_FOREVER);

    if (error != HGUM_OK)
        progress("a reply is lost: %s", link_error_cause(error));
    if (error == HGUM_E_SOCKET_BUFFER) /* so that its reader does not wait for it */
        hgum_link_abort(link, destination, HGUM_LINK_FOREVER);
}

void client_reply(struct client *client, uint8_t destination, const void *bytes, size_t size)
{
    const bool was_waiting = client->unsent.count != 0;

    if (!client->is_stream) {
        send_reply(&client->link, destination, bytes, size);
    } else if (client->unsent.count > MOST_UNSENT_BYTES) {
        give_up_replies(client, "its host reads none of them, and is cut off");
        shutdown(client->fd, SHUT_RDWR);
    } else {
        add_link_packets(&client->unsent, &client->link.writer, destination,
                         (struct bytes){(uint8_t *)bytes, bytes != NULL ? size : 0}, bytes == NULL);
        if (!was_waiting)
            write_stream(client);
    }
}

short client_events(const struct client *client)
{
    return (short)((client->is_stream && wants_bytes(client) ? POLLIN : 0) |
                   (client->unsent.count != 0 ? POLLOUT : 0));
}

void client_serve(struct client *client, short events)
{
    if (events != 0 && client->unsent.count != 0)
        write_stream(client);
    if (events != 0 && wants_bytes(client))
        read_stream(client);
    if (events & POLLHUP)
        give_up_replies(client, "its host has left");
}
