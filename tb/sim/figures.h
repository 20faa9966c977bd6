/* What a simulation without a kernel sends, and its figures, as docs/simulation.md names them. */
#ifndef TB_SIM_FIGURES_H
#define TB_SIM_FIGURES_H

#include <jansson.h>

#include "gen/design.h"
#include "tb/monitor.h"
#include "tb/sim/traffic.h"

struct loop_plan {
    const struct design *design;
    struct conditions conditions;
    struct traffic traffic; /* on prefix */
};

/* What is sent. `refused` and `tokens` are those of one pass. */
json_t *loop_totals(const struct loop_plan *plan, size_t refused, size_t tokens);

/* The traffic as a serializer has put it on `bus`: without skipped bytes, and with bad messages cut short. */
struct traffic as_written(const struct traffic *traffic, const struct monitor *bus);

/* How fast it all went from one stream to another. */
json_t *loop_rate(const struct traffic *traffic, const struct monitor *in, const struct monitor *out);

void loop_print(const json_t *figures);

#endif
