/* What would raise the rate. Each of these appends to an array of {"path", "text"}. */
#ifndef GEN_REPORT_ADVICE_H
#define GEN_REPORT_ADVICE_H

#include <jansson.h>

#include "gen/report/whole.h"

/* `samples` has the figures of hgum sim, or is NULL. */
void advise_on_message(json_t *advice, const struct design *design, struct ways ways, const json_t *samples);

void advise_on_container(json_t *advice, const struct design *design, const struct segment *segment,
                         bool is_walked);

#endif
