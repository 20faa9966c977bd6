#include "cli/listen/network.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <netdb.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"

#define CONNECT_TIMEOUT_MS 10000
#define UNIX_PREFIX "unix:"

static volatile sig_atomic_t sending_fd = -1;

static const char *cause_of(hgum_error error)
{
    return error == HGUM_E_IO ? strerror(errno) : hgum_error_text(error);
}

static struct client *new_client(hgum_link_config *config, int fd)
{
    struct client *client = allocated(malloc(sizeof *client + HGUM_LINK_MEMORY(config->max_message)));

    client->fd = fd;
    client->ended = false;
    config->memory = client->memory;
    config->memory_bytes = HGUM_LINK_MEMORY(config->max_message);
    return client;
}

static void free_client(struct client *client)
{
    hgum_link_close(&client->link, 0);
    if (client->fd >= 0)
        close(client->fd);
    free(client);
}

static void add_client(struct network *network, int fd)
{
    hgum_link_config config = network->config;
    struct client *client = new_client(&config, fd);
    const hgum_error error = hgum_link_attach(&client->link, &config, fd, fd);

    network->clients[network->client_count++] = client;
    if (error != HGUM_OK)
        diag_error(network->diag, network->address, NULL, "%s", cause_of(error));
}

static const char *socket_path(const char *address)
{
    return strncmp(address, UNIX_PREFIX, strlen(UNIX_PREFIX)) == 0 ? address + strlen(UNIX_PREFIX) : NULL;
}

static const char *bound_address(struct arena *arena, const char *asked, int fd)
{
    hgum_link_peer self = {.size = sizeof self.address};
    struct sockaddr *name = (struct sockaddr *)&self.address;
    char host[64];
    char port[8];

    if (socket_path(asked) != NULL || getsockname(fd, name, &self.size) != 0 ||
        getnameinfo(name, self.size, host, sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV) !=
            0)
        return asked;
    if (name->sa_family == AF_INET6)
        return arena_printf(arena, "%.4s[%s]:%s", asked, host, port);
    return arena_printf(arena, "%.4s%s:%s", asked, host, port);
}

bool network_open(struct network *network, struct arena *arena, const char *address)
{
    int fd;
    const hgum_error error = hgum_link_listen(address, &fd);

    if (error != HGUM_OK) {
        diag_error(network->diag, address, NULL, "cannot listen here: %s",
                   error == HGUM_E_ADDRESS ? "give unix:PATH, tcp:[HOST:]PORT or udp:[HOST:]PORT"
                                           : cause_of(error));
        return false;
    }
    network->address = bound_address(arena, address, fd);
    network->listener = strncmp(address, "udp:", strlen("udp:")) == 0 ? -1 : fd;
    if (network->listener < 0)
        add_client(network, fd);
    else
        fcntl(fd, F_SETFL, O_NONBLOCK);
    return true;
}

void network_close(struct network *network)
{
    while (network->client_count > 0)
        free_client(network->clients[--network->client_count]);
    if (network->forward != NULL)
        free_client(network->forward);
    if (network->listener >= 0)
        close(network->listener);
    if (socket_path(network->address) != NULL)
        unlink(socket_path(network->address));
}

/* Others wait in the system's queue. */
static bool has_room(const struct network *network)
{
    return network->listener >= 0 && network->client_count < MAX_CLIENTS;
}

static void note_refusal(const struct network *network, const hgum_packet_reader *reader, hgum_error error)
{
    if (error == HGUM_E_LINK_SCHEMA)
        progress("%s: %s: its fingerprint is 0x%08" PRIx32 ", and the kernel's is 0x%08" PRIx32,
                 network->address, cause_of(error), reader->header.fingerprint, reader->format.fingerprint);
    else if (error == HGUM_E_LINK_WORD)
        progress("%s: %s: its --bus-bytes is %u, and the kernel's is %u", network->address, cause_of(error),
                 reader->header.word_bytes, reader->format.word_bytes);
    else
        progress("%s: %s%s", network->address, cause_of(error),
                 error == HGUM_E_TOO_LARGE ? "; raise --max-message" : "");
}

static bool receive_from(const struct network *network, struct client *client, struct request *request)
{
    while (!client->ended) {
        const hgum_error error = hgum_link_receive(&client->link, &request->message, 0);

        if (error == HGUM_OK || error == HGUM_E_ABORTED) {
            request->asker = (struct asker){client, client->link.peer, request->message.source};
            request->aborted = error == HGUM_E_ABORTED;
            return true;
        }
        if (error == HGUM_E_TIMEOUT)
            break;
        if (error != HGUM_E_CLOSED)
            note_refusal(network, &client->link.reader, error);
        client->ended = error == HGUM_E_CLOSED || error == HGUM_E_IO;
    }
    return false;
}

bool network_receive(struct network *network, struct request *request)
{
    const int fd = has_room(network) ? accept(network->listener, NULL, NULL) : -1;

    if (fd >= 0)
        add_client(network, fd);
    for (size_t i = 0; i < network->client_count; i++) {
        network->turn = (network->turn + 1) % network->client_count;
        if (receive_from(network, network->clients[network->turn], request))
            return true;
    }
    return false;
}

void network_wait(struct network *network, int timeout_ms)
{
    struct pollfd fds[MAX_CLIENTS + 1] = {{has_room(network) ? network->listener : -1, POLLIN, 0}};

    for (size_t i = 0; i < network->client_count; i++)
        fds[i + 1] = (struct pollfd){network->clients[i]->ended ? -1 : network->clients[i]->fd, POLLIN, 0};
    poll(fds, network->client_count + 1, timeout_ms);
}

void network_sweep(struct network *network, const struct client *spared)
{
    for (size_t i = network->client_count; i-- > 0;) {
        if (network->clients[i]->ended && network->clients[i] != spared) {
            free_client(network->clients[i]);
            network->clients[i] = network->clients[--network->client_count];
        }
    }
}

/* It connects when there is first something to send, and again after a close, so peers start in any order. */
static struct client *forward_client(struct network *network)
{
    hgum_link_config config = network->config;
    hgum_message ignored;

    if (network->forward != NULL && hgum_link_receive(&network->forward->link, &ignored, 0) != HGUM_E_CLOSED)
        return network->forward;
    if (network->forward != NULL)
        free_client(network->forward);
    config.max_message = 0;
    network->forward = new_client(&config, -1);

    const hgum_error error =
        hgum_link_connect(&network->forward->link, &config, network->forward_address, CONNECT_TIMEOUT_MS);
    if (error != HGUM_OK) {
        diag_error(network->diag, network->forward_address, NULL, "cannot send a reply there: %s",
                   cause_of(error));
        free(network->forward);
        network->forward = NULL;
    }
    return network->forward;
}

void network_reply(struct network *network, const struct asker *asker, uint8_t destination, const void *bytes,
                   size_t size)
{
    struct client *client = network->forward_address != NULL ? forward_client(network) : asker->client;

    if (client == NULL)
        return;
    client->link.peer = asker->peer;
    sending_fd = client->link.out.fd;
    const hgum_error error = bytes != NULL
                                 ? hgum_link_send(&client->link, destination, bytes, size, HGUM_LINK_FOREVER)
                                 : hgum_link_abort(&client->link, destination, HGUM_LINK_FOREVER);
    sending_fd = -1;
    if (error != HGUM_OK)
        progress("a reply is lost: %s", cause_of(error));
}

void network_interrupt(void)
{
    const int cause = errno;

    shutdown(sending_fd, SHUT_RDWR);
    errno = cause;
}
