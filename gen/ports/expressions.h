/* Verilog expressions as text, each of a stated width. */
#ifndef GEN_PORTS_EXPRESSIONS_H
#define GEN_PORTS_EXPRESSIONS_H

#include <stdint.h>

#include "base/arena.h"

/* The value wraps round at `width` bits. */
const char *literal(struct arena *arena, uint64_t value, unsigned width);

/* A port of `bits` bits as an operand of `width` bits. */
const char *resized(struct arena *arena, const char *port, uint64_t bits, unsigned width);

/* `terms`, which may be NULL, and a constant, which wraps round at `width` bits. */
const char *plus_constant(struct arena *arena, const char *terms, int64_t constant, unsigned width);

/* "{c, b, a}", given a, b and c. */
const char *side_by_side(struct arena *arena, const char **items, size_t count);

#endif
