/* Checks a design's whole ports against its generated C, on good and damaged packets, under stalls and
 * resets. */
#ifndef TB_VERIFY_WHOLE_H
#define TB_VERIFY_WHOLE_H

#include "tb/verify/campaign.h"

/* Adds a row to the summary's scenarios. False after showing a failure. `generated` is as in a model_plan. */
bool verify_whole(const struct campaign *campaign, const char *generated, json_t *summary, struct diag *diag);

#endif
