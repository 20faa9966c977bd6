/* The messages that a simulation sends. */
#ifndef TB_SIM_TRAFFIC_H
#define TB_SIM_TRAFFIC_H

#include "base/input.h"
#include "tb/bench.h"

struct traffic {
    struct bytes *messages;
    const char **names; /* their places in the file */
    size_t count;
    bool is_captured; /* so the messages may be bad, or hold bytes that readers skip */
    uint64_t repeat;
    uint64_t bytes, beats; /* of one pass */
};

#endif
