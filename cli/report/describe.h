/* A design as JSON. The text report is printed from the same JSON; docs/report.md lists its keys. */
#ifndef CLI_REPORT_DESCRIBE_H
#define CLI_REPORT_DESCRIBE_H

#include <jansson.h>

#include "gen/design.h"

json_t *describe_design(struct arena *arena, const struct design *design);

#endif
