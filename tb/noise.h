/* Seeded noise for stalls and for lanes that mean nothing (xorshift64*). A state must not be zero. */
#ifndef TB_NOISE_H
#define TB_NOISE_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t noise_next(uint64_t *state)
{
    *state ^= *state >> 12;
    *state ^= *state << 25;
    *state ^= *state >> 27;
    return *state * 0x2545F4914F6CDD1DU;
}

static inline uint32_t noise_word(uint64_t *state)
{
    return (uint32_t)(noise_next(state) >> 32);
}

static inline void noise_fill(uint64_t *state, uint8_t *data, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        const uint64_t word = noise_next(state);

        if (size - at >= sizeof word)
            memcpy(data + at, &word, sizeof word);
        else
            memcpy(data + at, &word, size - at);
    }
}

#endif
