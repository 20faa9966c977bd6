/* Verifies all that hgum generates for a design: its engines, and any whole ports. */
#ifndef TB_VERIFY_DESIGN_H
#define TB_VERIFY_DESIGN_H

#include "tb/verify/campaign.h"

/* Builds the campaign's model, and runs it. Returns the summary, or NULL after an error or a failure.
 * `generated` is as in a model_plan. */
json_t *verify_design(struct campaign *campaign, const char *generated, struct diag *diag);

#endif
