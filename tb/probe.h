/* Watches one generated engine, wherever it is in a design. */
#ifndef TB_PROBE_H
#define TB_PROBE_H

#include "tb/monitor.h"

struct probe_outputs {
    uint32_t in_ready, out_valid, error, rom_addr, buffer_fill;
    uint8_t beat[sizeof(struct beat) + BEAT_MAX_BYTES];
};

struct probe {
    const char *name; /* its scope */
    bool serializes, framed;
    struct monitor in, out;
    struct pin resetn, error, rom_addr, buffer_fill;

    uint32_t peak_fill;
    uint64_t unfed;      /* beats given since one was last taken */
    struct queue errors; /* the codes reported, a byte each, until someone drops them */
    bool *visited;       /* if not NULL, takes a mark for each ROM address */

    struct probe_outputs held;
};

/* False if `scope` is no engine. */
bool probe_open(struct probe *probe, const struct device *device, const char *scope);
void probe_free(struct probe *probe);

/* The prefix of the signals of an engine's input or output. */
const char *probe_port_name(const struct probe *probe, bool output);

/* Counts what the monitors do not. Call after they have sampled. */
void probe_sample(struct probe *probe);

/* Notes the outputs, so that probe_held can tell whether they are still the same. */
void probe_hold(struct probe *probe);
bool probe_held(const struct probe *probe);

#endif
