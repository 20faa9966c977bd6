/* A kernel in VHDL, which GHDL's synthesis turns into Verilog for Verilator. */
#ifndef TB_MODEL_GHDL_H
#define TB_MODEL_GHDL_H

#include "tb/model/model.h"

#define GHDL_OUTPUT "from_vhdl.v"

bool plan_has_vhdl(const struct model_plan *plan);

/* Writes GHDL_OUTPUT in the folder, which holds each design's files as designN/. */
bool ghdl_translate(struct arena *arena, const struct model_plan *plan, const char *folder,
                    struct diag *diag);

#endif
