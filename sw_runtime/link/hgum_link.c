/* Starts and ends a link. */
#include "hgum_link_private.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    DEFAULT_PACKET_BYTES = 8192,
    UDP_PACKET_BYTES = 1472, /* fits an Ethernet frame, as FPGA stacks seldom join IP fragments */
    UDP_MAX_BYTES = 65507
};

static bool is_device(int fd)
{
    struct stat status;
    return fd >= 0 && fstat(fd, &status) == 0 && S_ISCHR(status.st_mode);
}

static bool is_connected(int fd)
{
    hgum_link_peer peer = {.size = sizeof peer.address};
    return getpeername(fd, (struct sockaddr *)&peer.address, &peer.size) == 0;
}

static hgum_error set_up_end(hgum_link_end *end, int fd)
{
    int type = SOCK_STREAM;
    socklen_t size = sizeof type;
    end->fd = fd;
    if (fd < 0)
        return HGUM_OK;
    end->is_socket = getsockopt(fd, SOL_SOCKET, SO_TYPE, &type, &size) == 0;
    end->has_boundaries = type != SOCK_STREAM;
    end->is_connectionless = type == SOCK_DGRAM;
    int flags = fcntl(fd, F_GETFL);
    return flags < 0 || fcntl(fd, F_SETFL, flags | O_NONBLOCK) < 0 ? HGUM_E_IO : HGUM_OK;
}

/* The link works without these, so a refusal is no error. A socket that only sends has its buffer grown too,
 * as the measure of its peer's. */
static void tune_sockets(const hgum_link *link)
{
    int on = 1;
    hgum_link_peer self;
    if (!link->out.has_boundaries && hgum_link_is_internet(link->out.fd, &self))
        setsockopt(link->out.fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    if (link->in.is_connectionless)
        hgum_link_grow_buffer(link->in.fd);
    if (link->out.is_connectionless)
        hgum_link_grow_buffer(link->out.fd);
}

/* A device gets a page unless told, which is one DMA descriptor. XDMA and QDMA may raise tlast between two.
 */
static size_t choose_packet_bytes(const hgum_link *link, size_t asked)
{
    hgum_link_peer self;
    bool is_udp = link->out.is_connectionless && hgum_link_is_internet(link->out.fd, &self);
    if (asked == 0)
        return is_udp ? UDP_PACKET_BYTES : link->to_device.started ? HGUM_LINK_PAGE : DEFAULT_PACKET_BYTES;
    return is_udp && asked > UDP_MAX_BYTES && asked <= HGUM_PACKET_MAX_BYTES ? UDP_MAX_BYTES : asked;
}

/* Each system declares getentropy elsewhere, and hides it from POSIX programs. */
static bool draw_session(uint32_t *session)
{
    int fd = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
    bool drawn = fd >= 0 && read(fd, session, sizeof *session) == (ssize_t)sizeof *session;
    hgum_link_release(fd);
    return drawn;
}

static hgum_error set_up_packets(hgum_link *link, const hgum_link_config *config)
{
    hgum_packet_format sent = {config->send_fingerprint, config->word_bytes, config->galapagos};
    hgum_packet_format received = {config->receive_fingerprint, config->word_bytes, config->galapagos};
    if (!draw_session(&link->first_session))
        return HGUM_E_IO;
    hgum_error error =
        hgum_packet_writer_init(&link->writer, &sent, choose_packet_bytes(link, config->packet_bytes),
                                config->address, link->first_session);
    if (error)
        return error;
    return hgum_packet_reader_init(&link->reader, &received, link->in.has_boundaries, config->memory,
                                   config->max_message);
}

/* The memory holds the message, a chunk for each device, and the backlog. */
static hgum_error set_up(hgum_link *link, const hgum_link_config *config, int in_fd, int out_fd)
{
    uint8_t *memory = config->memory;
    uint8_t *chunks = memory + config->max_message;
    chunks += HGUM_LINK_PAGE - (uintptr_t)chunks % HGUM_LINK_PAGE;
    link->backlog.bytes = chunks + 2 * HGUM_LINK_CHUNK;
    link->backlog.capacity = config->memory_bytes - (size_t)(link->backlog.bytes - memory);

    hgum_error error = HGUM_OK;
    if (is_device(in_fd))
        error = hgum_link_pump_from(&link->from_device, &in_fd, chunks, config);
    if (!error && is_device(out_fd))
        error = hgum_link_pump_to(&link->to_device, &out_fd, chunks + HGUM_LINK_CHUNK);
    if (!error)
        error = set_up_end(&link->in, in_fd);
    if (!error)
        error = set_up_end(&link->out, out_fd);
    if (error)
        return error;

    link->names_peer = link->answers_peer = link->out.is_connectionless && !is_connected(out_fd);
    tune_sockets(link);
    return set_up_packets(link, config);
}

hgum_error hgum_link_attach(hgum_link *link, const hgum_link_config *config, int in_fd, int out_fd)
{
    memset(link, 0, sizeof *link);
    link->in.fd = link->out.fd = link->opened[0] = link->opened[1] = -1;
    link->gives_up = config->gives_up;
    link->context = config->context;
    if (!config->memory || config->max_message > (SIZE_MAX - HGUM_LINK_MEMORY(0)) / 3 ||
        config->memory_bytes < HGUM_LINK_MEMORY(config->max_message))
        return HGUM_E_NO_MEMORY;

    hgum_error error = set_up(link, config, in_fd, out_fd);
    if (error) {
        int cause = errno;
        hgum_link_close(link, 0);
        errno = cause;
    }
    return error;
}

hgum_error hgum_link_close(hgum_link *link, int timeout_ms)
{
    hgum_error error =
        hgum_link_pump_drain(&link->to_device, hgum_link_deadline(timeout_ms, link->gives_up, link->context));
    hgum_link_pump_stop(&link->from_device);
    hgum_link_pump_stop(&link->to_device);
    hgum_link_release(link->opened[0]);
    hgum_link_release(link->opened[1]);
    link->in.fd = link->out.fd = link->opened[0] = link->opened[1] = -1;
    return error;
}
