/* What the link's files share. Each includes this first, as it selects POSIX. */
#ifndef HGUM_LINK_PRIVATE_H
#define HGUM_LINK_PRIVATE_H

#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#endif

#include <poll.h>

#include "hgum_link.h"

#define HGUM_LINK_CHUNK ((size_t)64 * 1024) /* holds any packet */
#define HGUM_LINK_PAGE ((size_t)4096)

/* A moment in nanoseconds, or negative for never. */
int64_t hgum_link_deadline(int timeout_ms);
bool hgum_link_expired(int64_t deadline);

/* Waits until one of `fds` is ready. */
hgum_error hgum_link_wait(struct pollfd *fds, nfds_t count, int64_t deadline);

/* What errno means after a failed read or write: HGUM_E_TIMEOUT if the call would have had to wait. */
hgum_error hgum_link_failure(void);

/* Closes `fd` unless it is -1, and keeps errno. */
void hgum_link_release(int fd);

/* Whether the backlog has room for one more read. */
bool hgum_link_make_room(hgum_link *link);

/* Reads once into that room, without waiting. */
hgum_error hgum_link_fill(hgum_link *link);

/* Each replaces the device in `fd` with a socket. `buffer` is a chunk that starts a page. */
hgum_error hgum_link_pump_from(hgum_link_pump *pump, int *fd, uint8_t *buffer);
hgum_error hgum_link_pump_to(hgum_link_pump *pump, int *fd, uint8_t *buffer);

/* Waits until the device has taken all that was sent. */
hgum_error hgum_link_pump_drain(hgum_link_pump *pump, int64_t deadline);

/* A pump closes its socket when its device fails: this turns that HGUM_E_CLOSED into the device's error. */
hgum_error hgum_link_pump_blame(hgum_link_pump *pump, hgum_error error);

void hgum_link_pump_stop(hgum_link_pump *pump);

#endif
