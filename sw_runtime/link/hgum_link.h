/* Sends and receives whole messages over file descriptors: sockets, pipes and DMA character devices.
 * docs/links.md is the manual.
 *
 * One thread uses a link at a time. A time-out covers the whole call, and signals do not end it. After
 * HGUM_E_IO, errno has the cause. No call raises SIGPIPE. */
#ifndef HGUM_LINK_H
#define HGUM_LINK_H

#include <pthread.h>
#include <sys/socket.h>

#include "hgum_packet.h"

#ifdef __cplusplus
extern "C" {
#endif

#define HGUM_LINK_FOREVER (-1)

/* The least memory for a link: a message, and twice that for what arrives while a send is waiting. */
#define HGUM_LINK_MEMORY(max_message) (3 * (size_t)(max_message) + (size_t)512 * 1024)

typedef struct hgum_link_config {
    uint32_t send_fingerprint;
    uint32_t receive_fingerprint;
    unsigned word_bytes; /* the hardware's bus width */
    size_t max_message;  /* a larger one that arrives is refused */
    void *memory;        /* the link's until it is closed */
    size_t memory_bytes; /* HGUM_LINK_MEMORY(max_message) or more */

    /* These may stay zero. */
    size_t packet_bytes; /* the largest to send: 8192 unless told, or 1472 on UDP */
    hgum_galapagos galapagos;
    uint8_t address; /* this end's */
} hgum_link_config;

/* The rest of these types is the library's own. */

typedef struct hgum_link_end {
    int fd;
    bool is_socket;
    bool has_boundaries;
    bool is_connectionless;
} hgum_link_end;

typedef struct hgum_link_peer {
    struct sockaddr_storage address;
    socklen_t size;
} hgum_link_peer;

/* A thread that moves bytes between a device and a socket. */
typedef struct hgum_link_pump {
    bool started, running;
    pthread_t thread;
    int device, near, far;
    int failure; /* an errno */
    uint8_t *buffer;
} hgum_link_pump;

typedef struct hgum_link {
    hgum_link_end in, out;
    int opened[2];
    hgum_link_pump from_device, to_device;

    hgum_packet_writer writer;
    size_t owed; /* bytes of a packet that a time-out cut short */
    bool answers_peer;
    hgum_link_peer peer; /* a server may keep this, and put it back to answer an earlier message */

    hgum_packet_reader reader;
    uint8_t *backlog; /* read, and not yet given to the reader */
    size_t backlog_bytes, start, end;
    bool in_datagram;
    size_t datagram_left;
    hgum_link_peer datagram_peer;
} hgum_link;

/* Runs a link on descriptors that stay the caller's. They may be the same, and either may be -1. Sockets and
 * pipes become non-blocking. A datagram socket that is not connected sends to where the last message came
 * from. HGUM_E_USAGE or HGUM_E_NO_MEMORY for a bad `config`. */
hgum_error hgum_link_attach(hgum_link *link, const hgum_link_config *config, int in_fd, int out_fd);

/* Runs a link to unix:PATH, tcp:[HOST:]PORT, udp:[HOST:]PORT, dev:PATH or dev:TO_CARD,FROM_CARD. HOST is
 * 127.0.0.1 unless told. */
hgum_error hgum_link_connect(hgum_link *link, const hgum_link_config *config, const char *address,
                             int timeout_ms);

/* A socket bound to a unix:, tcp: or udp: address. Attach to it for udp, else to what accept() gives. */
hgum_error hgum_link_listen(const char *address, int *fd);

/* While it waits, it keeps what arrives for hgum_link_receive, so a reply cannot block its own request. After
 * a time-out the link still works, and the receiver drops the message unless all of it had gone. */
hgum_error hgum_link_send(hgum_link *link, uint8_t destination, const void *bytes, size_t size,
                          int timeout_ms);

/* Sends an aborted message, as hardware does in place of one that it cannot finish. */
hgum_error hgum_link_abort(hgum_link *link, uint8_t destination, int timeout_ms);

/* The next whole message, which is good until the next hgum_link_receive. After any error but HGUM_E_CLOSED
 * and HGUM_E_IO, call again to go on. HGUM_E_ABORTED gives a message with its addresses and no bytes. After
 * HGUM_E_TIMEOUT nothing waits inside the link, so a program may poll its own socket. */
hgum_error hgum_link_receive(hgum_link *link, hgum_message *message, int timeout_ms);

/* Waits until a device has taken what was sent, and releases what the link opened. */
hgum_error hgum_link_close(hgum_link *link, int timeout_ms);

#ifdef __cplusplus
}
#endif

#endif
