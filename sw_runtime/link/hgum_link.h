/* Sends and receives whole messages over file descriptors: sockets, pipes and DMA character devices.
 * docs/links.md is the manual.
 *
 * One thread uses a link at a time. A time-out covers the whole call, and signals do not end it, unless
 * `gives_up` says so. After HGUM_E_IO, errno has the cause. No call raises SIGPIPE. */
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
    size_t packet_bytes; /* the largest to send: unless told 8192, or 1472 on UDP and 4096 to a device */
    hgum_galapagos galapagos;
    uint8_t address;          /* this end's */
    bool reads_whole_packets; /* the device refuses or cuts a packet that a read has no room for */

    /* A call that waits asks this after a signal, and at least every 50 ms. True ends it as a time-out does.
     */
    bool (*gives_up)(void *context);
    void *context;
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

#define HGUM_LINK_PEERS 64 /* that a datagram link keeps apart at a time */

/* The numbering of what goes to one peer. */
typedef struct hgum_link_asker {
    hgum_link_peer peer;
    uint8_t destination;
    uint32_t session, sequence;
} hgum_link_asker;

/* A thread that moves bytes between a device and a socket. */
typedef struct hgum_link_pump {
    bool started, running;
    pthread_t thread;
    int device, link_side, thread_side;
    int failure; /* an errno */
    uint8_t *buffer;
    hgum_packet_reader framer; /* follows what is read, only to know where packets end */
    size_t read_unit;
} hgum_link_pump;

/* What has been read, and not yet given to the reader. It is a ring that keeps each read in one piece. */
typedef struct hgum_link_backlog {
    uint8_t *bytes;
    size_t capacity, start, end;
    size_t wrap; /* where the older bytes stop while `end` is behind `start`, else 0 */
} hgum_link_backlog;

/* Datagrams in the backlog. */
typedef struct hgum_link_queue {
    struct hgum_link_datagram *first, *last;
    uint64_t sender;
} hgum_link_queue;

typedef struct hgum_link {
    hgum_link_end in, out;
    int opened[2];
    hgum_link_pump from_device, to_device;
    bool (*gives_up)(void *context);
    void *context;

    hgum_packet_writer writer;
    size_t owed;         /* bytes of a packet that a time-out cut short */
    bool names_peer;     /* the socket is not connected */
    bool answers_peer;   /* and `peer` follows the messages that arrive */
    hgum_link_peer peer; /* a server may keep this, and put it back to answer an earlier message */
    hgum_link_asker askers[HGUM_LINK_PEERS];
    uint32_t askers_met, first_session;

    hgum_packet_reader reader;
    hgum_link_backlog backlog;
    hgum_link_queue ready, unfinished[HGUM_LINK_PEERS];
    size_t unfinished_count;
    uint32_t drops; /* the socket's, when last reported */
} hgum_link;

/* Runs a link on descriptors that stay the caller's. They may be the same, and either may be -1. Sockets and
 * pipes become non-blocking. A datagram socket that is not connected sends to where the last message came
 * from. HGUM_E_USAGE or HGUM_E_NO_MEMORY for a bad `config`. */
hgum_error hgum_link_attach(hgum_link *link, const hgum_link_config *config, int in_fd, int out_fd);

/* Runs a link to unix:PATH, tcp:[HOST:]PORT, udp:[HOST:]PORT, dev:PATH or dev:TO_CARD,FROM_CARD. HOST is
 * 127.0.0.1 unless told. udp:TO,[HOST:]PORT also names where the answers come, and takes them from anyone.
 * With `galapagos`, they come to this machine at TO's port unless told. */
hgum_error hgum_link_connect(hgum_link *link, const hgum_link_config *config, const char *address,
                             int timeout_ms);

/* A socket bound to a unix:, tcp: or udp: address. Attach to it for udp, else to what accept() gives. */
hgum_error hgum_link_listen(const char *address, int *fd);

/* For a server that reads its UDP socket itself: where to answer `sender`, and how many datagrams the socket
 * has dropped so far. Only Linux counts them. */
hgum_link_peer hgum_link_return_address(int fd, hgum_galapagos galapagos, const hgum_link_peer *sender);
uint32_t hgum_link_drops(int fd);

/* While it waits, it keeps what arrives for hgum_link_receive, so a reply cannot block its own request. After
 * a time-out the link still works, and the receiver drops the message unless all of it had gone.
 * HGUM_E_SOCKET_BUFFER, with nothing sent, if it goes by UDP to this machine, whose sockets cannot hold it.
 */
hgum_error hgum_link_send(hgum_link *link, uint8_t destination, const void *bytes, size_t size,
                          int timeout_ms);

/* Sends an aborted message, as hardware does in place of one that it cannot finish. */
hgum_error hgum_link_abort(hgum_link *link, uint8_t destination, int timeout_ms);

/* The next whole message, which is good until the next hgum_link_receive. After any error but HGUM_E_CLOSED
 * and HGUM_E_IO, call again to go on. HGUM_E_ABORTED gives a message with its addresses and no bytes. After
 * HGUM_E_TIMEOUT no whole message waits inside the link, so a program may poll its own socket.
 * HGUM_E_SOCKET_BUFFER says that Linux has dropped datagrams for want of room. */
hgum_error hgum_link_receive(hgum_link *link, hgum_message *message, int timeout_ms);

/* Waits until a device has taken what was sent, and releases what the link opened. */
hgum_error hgum_link_close(hgum_link *link, int timeout_ms);

#ifdef __cplusplus
}
#endif

#endif
