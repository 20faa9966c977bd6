/* The file of --trace. A hang lasts far longer than the cycles that lead up to it, and is cut off. */
#ifndef TB_WAVEFORM_H
#define TB_WAVEFORM_H

#include <sys/types.h>

#include "base/diag.h"
#include "tb/bench.h"

/* Makes or empties the file, unless it may be a source. NULL names none, and is no error. */
bool waveform_prepare(const char *path, struct diag *diag);

/* A place at which the file may be cut. */
struct waveform_mark {
    uint64_t cycle;
    off_t size;
};

struct waveform {
    const char *path;
    uint64_t patience;
    struct waveform_mark quiet, fruitless; /* a short way into the latest such stretch */
};

/* Call after each cycle. `fruitless` counts those since a beat went in or a reply ended. */
void waveform_follow(struct waveform *waveform, struct bench *bench, uint64_t fruitless);

/* Once the bench is closed. */
void waveform_cut(const struct waveform *waveform, struct waveform_mark mark);

#endif
