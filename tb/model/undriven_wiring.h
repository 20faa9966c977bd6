/* A kernel must drive each input that its generated wiring declares. One that it does not, such as a reply's
 * new field, would simulate as a random number. */
#ifndef TB_MODEL_UNDRIVEN_WIRING_H
#define TB_MODEL_UNDRIVEN_WIRING_H

#include "tb/model/model.h"

/* `log` is the file that holds Verilator's warnings. False after an error for each such signal. */
bool wiring_is_driven(struct arena *arena, const struct model_plan *plan, const char *log, struct diag *diag);

/* For a kernel that Verilator has refused, as when a new field has renamed a channel: reports each input of a
 * sender that the file which includes it never names. `folder` holds each design's files as designN/. */
void report_unnamed_inputs(struct arena *arena, const struct model_plan *plan, const char *folder,
                           struct diag *diag);

#endif
