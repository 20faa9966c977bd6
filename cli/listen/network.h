/* The server's sockets: where requests come from, and where replies go. */
#ifndef CLI_LISTEN_NETWORK_H
#define CLI_LISTEN_NETWORK_H

#include "hgum_link.h"
#include "idl/arena.h"
#include "idl/diag.h"

#define MAX_CLIENTS 64

struct client {
    hgum_link link;
    int fd;
    bool ended; /* it sends no more, but may wait for replies */
    uint8_t memory[];
};

/* Who sent a request. */
struct asker {
    struct client *client;
    hgum_link_peer peer;
    uint8_t address;
};

struct request {
    struct asker asker;
    hgum_message message;
    bool aborted;
};

struct network {
    struct diag *diag;
    hgum_link_config config; /* but for its memory */
    const char *address;     /* with the port that it got */
    int listener;            /* -1 for UDP, whose one client stands for all */
    struct client *clients[MAX_CLIENTS];
    size_t client_count, turn;

    const char *forward_address; /* or NULL */
    struct client *forward;
};

/* `network` has its diag, config and forward_address already. */
bool network_open(struct network *network, struct arena *arena, const char *address);
void network_close(struct network *network);

/* Takes the clients in turn, and does not wait. The request is good until the next call. */
bool network_receive(struct network *network, struct request *request);

/* For when network_receive has found nothing. A signal ends the wait. */
void network_wait(struct network *network, int timeout_ms);

/* Lets go of the clients that have ended, but for `spared`. */
void network_sweep(struct network *network, const struct client *spared);

/* To the forward address if there is one, else to `asker`. `bytes` is NULL for an aborted reply. */
void network_reply(struct network *network, const struct asker *asker, uint8_t destination, const void *bytes,
                   size_t size);

/* For a signal handler: ends a reply that is waiting for its client. */
void network_interrupt(void);

#endif
