/* A DMA driver such as XDMA's ignores O_NONBLOCK, cannot be polled, and pins the pages that it is given. So a
 * thread for each direction makes the blocking calls, on an aligned buffer, and the link sees a socket. */
#include "hgum_link_private.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

/* XDMA's driver lets the kernel's own ERESTARTSYS out when a transfer times out. */
#define XDMA_TIMED_OUT 512

/* After a failed call on a device that may only be idle or non-blocking. */
static bool try_again(int device, short events)
{
    struct pollfd ready = {device, events, 0};
    if (errno == EAGAIN)
        return hgum_link_wait(&ready, 1, -1) == HGUM_OK;
    return errno == EINTR || (events == POLLIN && (errno == ETIMEDOUT || errno == XDMA_TIMED_OUT));
}

/* 0, or an errno. */
static int write_all(int fd, const uint8_t *bytes, size_t size)
{
    while (size > 0) {
        ssize_t done = write(fd, bytes, size);
        if (done < 0 && try_again(fd, POLLOUT))
            continue;
        if (done <= 0)
            return done < 0 ? errno : EIO;
        bytes += done;
        size -= (size_t)done;
    }
    return 0;
}

static void *move(hgum_link_pump *pump, int from, int to)
{
    while (!pump->failure) {
        ssize_t size = read(from, pump->buffer, HGUM_LINK_CHUNK);
        if (size == 0)
            break;
        if (size > 0)
            pump->failure = write_all(to, pump->buffer, (size_t)size);
        else if (!try_again(from, POLLIN))
            pump->failure = errno;
    }
    shutdown(pump->far, SHUT_RDWR);
    return NULL;
}

static void *move_from_device(void *argument)
{
    hgum_link_pump *pump = argument;
    return move(pump, pump->device, pump->far);
}

static void *move_to_device(void *argument)
{
    hgum_link_pump *pump = argument;
    return move(pump, pump->far, pump->device);
}

static hgum_error start(hgum_link_pump *pump, int *fd, int type, void *(*run)(void *))
{
    int pair[2];
    if (socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, pair) != 0)
        return HGUM_E_IO;
    pump->device = *fd;
    pump->near = pair[0];
    pump->far = pair[1];

    /* The program's signals stay with its own threads. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(&pump->thread, NULL, run, pump);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (failure) {
        close(pair[0]);
        close(pair[1]);
        errno = failure;
        return HGUM_E_IO;
    }
    pump->started = pump->running = true;
    *fd = pump->near;
    return HGUM_OK;
}

/* A read may end anywhere in a packet. */
hgum_error hgum_link_pump_from(hgum_link_pump *pump, int *fd, uint8_t *buffer)
{
    pump->buffer = buffer;
    return start(pump, fd, SOCK_STREAM, move_from_device);
}

/* Each packet is one write, so the driver's tlast falls on its end. */
hgum_error hgum_link_pump_to(hgum_link_pump *pump, int *fd, uint8_t *buffer)
{
    pump->buffer = buffer;
    return start(pump, fd, SOCK_SEQPACKET, move_to_device);
}

static void join(hgum_link_pump *pump)
{
    if (pump->running) {
        pthread_cancel(pump->thread);
        pthread_join(pump->thread, NULL);
    }
    pump->running = false;
}

hgum_error hgum_link_pump_blame(hgum_link_pump *pump, hgum_error error)
{
    if (error != HGUM_E_CLOSED)
        return error;
    join(pump);
    if (!pump->failure)
        return error;
    errno = pump->failure;
    return HGUM_E_IO;
}

hgum_error hgum_link_pump_drain(hgum_link_pump *pump, int64_t deadline)
{
    struct pollfd finished = {pump->near, POLLIN, 0};
    if (!pump->started)
        return HGUM_OK;
    shutdown(pump->near, SHUT_WR);
    hgum_error error = hgum_link_wait(&finished, 1, deadline);
    if (!error && hgum_link_pump_blame(pump, HGUM_E_CLOSED) == HGUM_E_IO)
        return HGUM_E_IO;
    return error;
}

void hgum_link_pump_stop(hgum_link_pump *pump)
{
    join(pump);
    if (pump->started) {
        hgum_link_release(pump->near);
        hgum_link_release(pump->far);
    }
    pump->started = false;
}
