/* What a container costs in cycles. docs/report.md gives the model. */
#ifndef GEN_REPORT_COSTS_H
#define GEN_REPORT_COSTS_H

#include <jansson.h>

#include "gen/design.h"

/* "/" for the message itself. */
const char *container_path(const struct segment *segment);

json_t *container_cost(const struct design *design, const struct segment *segment);

bool has_fixed_size_elements(const struct segment *segment);

/* The share of the bus's rate that a long container of those keeps. */
double bus_share(const struct design *design, const struct segment *segment);

#endif
