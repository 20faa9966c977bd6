/* Made-up inputs that are the same on every machine. */
#ifndef EXAMPLES_SEEDED_H
#define EXAMPLES_SEEDED_H

#include <stdint.h>

/* From 0 to `limit` - 1, by Knuth's 64-bit linear congruential generator. */
static inline uint32_t seeded_below(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * limit >> 32);
}

#endif
