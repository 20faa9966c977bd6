/* The tokens' constants for kernels, in C and in Verilog, and the ROM for the C tokenizer. */
#ifndef GEN_RTL_TOKENS_H
#define GEN_RTL_TOKENS_H

#include "gen/design.h"

/* NAME_tokens.h, NAME_tokens.c and NAME_tokens.vh. */
void emit_tokens(struct arena *arena, struct output *output, const struct design *design);

#endif
