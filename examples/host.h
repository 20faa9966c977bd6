/* What the examples' hosts share: a link to the kernel, and a way to give up. */
#ifndef EXAMPLES_HOST_H
#define EXAMPLES_HOST_H

#include <stdio.h>
#include <stdlib.h>

#include "hgum_link.h"

#define HOST_MAX_MESSAGE ((size_t)4 << 20)
#define HOST_TIMEOUT_MS 60000

static inline void host_check(hgum_error error, const char *what)
{
    if (error != HGUM_OK) {
        fprintf(stderr, "%s: %s\n", what, hgum_error_text(error));
        exit(EXIT_FAILURE);
    }
}

/* The program's one link. `config` needs only what NAME_link_sends() and NAME_link_receives() fill in. */
static inline hgum_link *host_connect(const char *address, hgum_link_config config)
{
    static uint8_t memory[HGUM_LINK_MEMORY(HOST_MAX_MESSAGE)];
    static hgum_link link;

    config.max_message = HOST_MAX_MESSAGE;
    config.memory = memory;
    config.memory_bytes = sizeof memory;
    host_check(hgum_link_connect(&link, &config, address, HOST_TIMEOUT_MS), address);
    return &link;
}

/* The reply is good until the next call. */
static inline hgum_message host_ask(hgum_link *link, hgum_message request)
{
    hgum_message reply;

    host_check(hgum_link_send(link, 0, request.bytes, request.size, HOST_TIMEOUT_MS), "send");
    host_check(hgum_link_receive(link, &reply, HOST_TIMEOUT_MS), "receive");
    return reply;
}

/* What an encoder has written to `bytes`. */
static inline hgum_message host_encoded(const uint8_t *bytes, hgum_error error, size_t size)
{
    host_check(error, "encode");
    return (hgum_message){.bytes = bytes, .size = size};
}

#endif
