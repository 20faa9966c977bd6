/* A design as JSON. The text report is printed from the same JSON; docs/report.md lists its keys. */
#ifndef GEN_REPORT_DESCRIBE_H
#define GEN_REPORT_DESCRIBE_H

#include <jansson.h>

#include "gen/design.h"

/* It takes over `samples`, which has the figures of hgum sim, or is NULL. */
json_t *describe_design(struct arena *arena, const struct design *design, json_t *samples);

#endif
