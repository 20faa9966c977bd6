/* Measures modules' area with Yosys and their clock rate with nextpnr. docs/report.md gives the method. */
#ifndef CLI_REPORT_SYNTH_H
#define CLI_REPORT_SYNTH_H

#include "cli/report/targets.h"
#include "cli/sim/program.h"
#include "gen/design.h"

/* A module to measure. All of its text must be safe in a Yosys script. */
struct subject {
    const char *name; /* of its rows and its folder */
    const char *module;
    const char *parameters; /* " -chparam NAME VALUE" for each */
};

struct synth_request {
    const struct design *design;
    struct words user_files; /* absolute */
    struct subject *subjects;
    size_t subject_count;
    bool wanted[TARGET_COUNT];
    unsigned seeds; /* 0 for area alone */
    unsigned jobs;
    const char *dir; /* absolute */
};

/* An array with a row for each subject and wanted target. NULL after errors. */
json_t *synth_measure(struct arena *arena, const struct synth_request *request, struct diag *diag);

#endif
