/* The parameters and ports of the user's kernel, from its source. */
#ifndef GEN_WIRING_HEADER_H
#define GEN_WIRING_HEADER_H

#include "base/diag.h"
#include "base/words.h"

struct header_item {
    const char *name;
    const char *declaration; /* whole by itself, but for a value */
    const char *value;       /* such as " = 4", or "" */
};

struct header_list {
    struct header_item *items;
    size_t count;
};

struct header {
    const char *imports; /* or "" */
    struct header_list parameters, ports;
    bool has_whole_bus; /* every port of NAME_bus.vh, beside `ports` */
};

/* A kernel in VHDL is taken to have the bus's ports and no others. False after an error. */
bool header_read(struct arena *arena, struct words files, const char *top, struct header *header,
                 struct diag *diag);

#endif
