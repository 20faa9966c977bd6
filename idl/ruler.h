/* How a value's first bytes tell its size, so that a reader can step over it without looking inside. */
#ifndef IDL_RULER_H
#define IDL_RULER_H

#include "idl/layout.h"

/* The size is `fixed`, and what the count or length at `offset` stands for. */
struct ruler {
    const struct layout *measured; /* the repeat or region that has that number; NULL if there is none */
    uint64_t offset, fixed;
};

/* Adds a value that follows those in `ruler`. False if one number at a fixed place no longer tells the size.
 */
bool ruler_add(struct ruler *ruler, const struct layout *layout);

/* Whether the two find the same size in any bytes. */
bool rulers_agree(const struct ruler *a, const struct ruler *b);

#endif
