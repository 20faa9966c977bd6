/* The user's --host command, which runs beside the server. */
#ifndef CLI_LISTEN_HOST_H
#define CLI_LISTEN_HOST_H

#include <stdbool.h>
#include <sys/types.h>

#include "idl/diag.h"

/* Runs `command` in a shell, with the address in HGUM_ADDRESS. 0 after an error. */
pid_t host_start(const char *command, const char *address, struct diag *diag);

/* Whether it has ended. A failure is reported. */
bool host_has_ended(pid_t host, struct diag *diag);

void host_stop(pid_t host);

#endif
