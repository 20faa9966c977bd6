/* Builds a simulation model with Verilator and make, and loads it. */
#ifndef TB_MODEL_MODEL_H
#define TB_MODEL_MODEL_H

#include "base/program.h"
#include "tb/model/whole_loop.h"
#include "tb/shim/hgum_model.h"
#include "tb/shim/hgum_recode.h"

struct model_plan {
    const struct design *const *designs;
    size_t design_count;
    const char *generated; /* a folder that holds the first design's files already, or NULL */

    /* The user's kernel. Without one, the model is the first design's four engines and its generated C. */
    const char *top;
    struct words files, params;
    bool taps_senders;           /* the harness sees each input of a typed sender */
    const struct channels *loop; /* the kernel is these ports in a loop, and has no files; or NULL */
    enum loop_form loop_form;
    struct words shipped, defines; /* hgum's own files before those, and their macros, less "HGUM_" */
    const char *wrapped;           /* the user's top module, where `top` is one of hgum's around it */

    bool optimised; /* slower to build, faster to run */
};

struct loaded_model {
    const struct model_calls *calls;
    const struct codec_calls *codec; /* NULL for a kernel */
};

bool model_load(struct arena *arena, const struct model_plan *plan, struct loaded_model *model,
                struct diag *diag);

#endif
