/* Runs trials of every scenario in turn, until one fails or the cycles are spent. */
#ifndef TB_VERIFY_CAMPAIGN_H
#define TB_VERIFY_CAMPAIGN_H

#include "tb/verify/trial.h"

struct campaign {
    struct arena *arena;
    struct proving_ground ground;
    uint64_t seed;
    uint64_t cycles;   /* counted for each engine */
    const char *trace; /* takes a failure's waveform, or is NULL */
};

/* The summary that --json prints; or NULL after showing a failure on standard error. */
json_t *campaign_run(struct campaign *campaign);

void campaign_print(FILE *out, const json_t *summary);

/* For a scenario that runs apart: its row of the summary, and the line that says how to see it fail again. */
json_t *campaign_row(const char *scenario, uint64_t messages, uint64_t refused, uint64_t cycles);
void campaign_show_failed(const struct campaign *campaign, const char *scenario);

#endif
