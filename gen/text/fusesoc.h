/* The core file that lets a FuseSoC project depend on generated RTL. */
#ifndef GEN_TEXT_FUSESOC_H
#define GEN_TEXT_FUSESOC_H

#include "gen/text/output.h"

/* Adds NAME.core, which lists each .v, .sv and .vh file added before it. */
void emit_fusesoc_core(struct arena *arena, struct output *output, const char *name);

#endif
