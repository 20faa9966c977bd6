/* The signals that a kernel has for the ports of its receiver or sender. Their names are chosen so that a new
 * field changes none that the kernel already uses. docs/wiring.md gives the rules. */
#ifndef GEN_WIRING_SIGNALS_H
#define GEN_WIRING_SIGNALS_H

#include "gen/ports/channels.h"
#include "gen/rtl/declarations.h"

/* The ready of all the receiver's channels. It offers one beat at a time, so one is enough, and a channel
 * that the kernel does not know of is never left waiting. */
#define SHARED_READY "in_ready"

/* A further name for the valid of one of the receiver's channels. */
struct alias {
    const char *name, *valid;
};

struct signals {
    const char *prefix;        /* "in" or "out" */
    struct declarations ports; /* of the module. `new_name` is what the kernel calls each. */
    struct declaration **by_name;
    struct alias *aliases;
    size_t alias_count;
};

/* `output` holds the module already. */
struct signals signals_of(struct output *output, const struct channels *channels, bool is_sender,
                          struct diag *diag);

const char *signal_for(const struct signals *signals, const char *port);

/* Whether it is the clock, the reset or a signal of the bus, which are the kernel's own ports. */
bool is_kernel_port(const char *name);

#endif
