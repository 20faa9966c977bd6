/* The files that a model is built from, and the Verilator command that reads them. */
#ifndef CLI_SIM_MODEL_SOURCES_H
#define CLI_SIM_MODEL_SOURCES_H

#include "cli/sim/model/model.h"

#define VERILATED_FOLDER "verilated"

struct sources {
    struct output *files;
    struct words verilator; /* to be run in the folder that takes the files */
};

bool sources_gather(struct arena *arena, const struct model_plan *plan, struct sources *sources,
                    struct diag *diag);

/* Once Verilator has run in `folder`: writes the header that joins its output to the shim. */
bool sources_join(struct arena *arena, const struct model_plan *plan, const char *folder, struct diag *diag);

/* The same: the files outside `folder` that it read, such as those that a kernel includes, one a line. */
const char *sources_read_outside(struct arena *arena, const char *folder, struct diag *diag);

#endif
