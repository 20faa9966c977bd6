/* What all models share: Verilator's runtime as a library, and its headers precompiled. */
#ifndef CLI_SIM_MODEL_RUNTIME_H
#define CLI_SIM_MODEL_RUNTIME_H

#include <stdint.h>

#include "cli/sim/program.h"

struct runtime {
    uint64_t key; /* of the tools and the sources that built it */
    const char *folder;
    const char *verilator_root;
};

/* Builds it unless the cache has it, and loads it so that a model finds its symbols. */
bool runtime_load(struct arena *arena, struct runtime *runtime, struct diag *diag);

/* The start of a command that compiles C++ against it. */
struct words runtime_compiler(struct arena *arena, const struct runtime *runtime, bool optimised);

#endif
