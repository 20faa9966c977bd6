/* What the command line says of the user's kernel. */
#ifndef CLI_SIM_KERNEL_PLAN_H
#define CLI_SIM_KERNEL_PLAN_H

#include "cli/sim/model/model.h"
#include "cli/sim/traffic.h"

extern const struct option_spec kernel_options[];

struct kernel_plan {
    const struct design *request, *reply;
    hgum_wire wire_in, wire_out;
    struct model_plan model;
    struct conditions conditions;
    uint64_t patience;
};

/* Whether the command line names a kernel. Half of one is a usage error. */
bool kernel_is_given(const struct args *args);

bool kernel_plan_load(const struct context *context, struct kernel_plan *plan);

#endif
