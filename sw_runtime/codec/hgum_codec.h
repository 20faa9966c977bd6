/* The types that every generated codec shares. docs/c-api.md says how to use them. */
#ifndef HGUM_CODEC_H
#define HGUM_CODEC_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "hgum_error.h"
#include "hgum_wire.h"

/* Generated code compiles only against its own version. Raise it with any change that such code can see. */
#define HGUM_CODEC_VERSION 4

typedef struct hgum_result {
    hgum_error error;
    size_t size;   /* the call's answer; after HGUM_E_NO_SPACE or HGUM_E_NO_MEMORY, the size needed */
    size_t offset; /* of the error, in the message's bytes */
} hgum_result;

/* Any bytes: the codecs do not check for UTF-8. Decoding adds a NUL after them; a view has none. */
typedef struct hgum_string {
    const char *data;
    size_t size;
} hgum_string;

/* Initializes a string or a Text from a literal. */
#define HGUM_TEXT(literal)                                                                                   \
    {                                                                                                        \
        "" literal, sizeof(literal) - 1                                                                      \
    }

typedef struct hgum_u128 {
    uint64_t low, high;
} hgum_u128;

typedef struct hgum_i128 {
    uint64_t low;
    int64_t high;
} hgum_i128;

/* The rest is for generated code. */

/* Whether each C type is IEEE 754's format, with its bytes in the order of an integer's. */
#if FLT_RADIX == 2 && FLT_MANT_DIG == 24 && FLT_MAX_EXP == 128 && FLT_MIN_EXP == -125
#define HGUM_FLOAT_IS_F32 1
#else
#define HGUM_FLOAT_IS_F32 0
#endif
#if FLT_RADIX == 2 && DBL_MANT_DIG == 53 && DBL_MAX_EXP == 1024 && DBL_MIN_EXP == -1021 &&                   \
    (!defined(__FLOAT_WORD_ORDER__) || __FLOAT_WORD_ORDER__ == __BYTE_ORDER__)
#define HGUM_DOUBLE_IS_F64 1
#else
#define HGUM_DOUBLE_IS_F64 0
#endif

/* The name of a member, where its usual one is a macro. */
#if defined(_WIN32) || defined(__CYGWIN__) || defined(__APPLE__)
#define HGUM_MEMBER(usual, spare) spare
#else
#define HGUM_MEMBER(usual, spare) usual
#endif

/* A cursor stays in registers only if every function that sees it is inlined. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define HGUM_FOR_SPEED 1
#ifdef __SANITIZE_ADDRESS__ /* gcc takes many times as long to instrument such large functions */
#define HGUM_INLINE static inline
#else
#define HGUM_INLINE static inline __attribute__((always_inline))
#endif
#define HGUM_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define HGUM_FOR_SPEED 0
#define HGUM_INLINE static inline
#define HGUM_UNLIKELY(condition) (condition)
#endif

/* Makes the compiler forget what it knows of a variable, and keep the branch that this is in. */
#ifdef __GNUC__
#define HGUM_HIDE(variable) __asm__ volatile("" : "+r"(variable))
#else
#define HGUM_HIDE(variable) (void)(variable)
#endif

/* For loops that move small elements one by one. Clang unrolls those unasked. */
#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__clang__) && !defined(__OPTIMIZE_SIZE__)
#define HGUM_UNROLL _Pragma("GCC unroll 4")
#else
#define HGUM_UNROLL
#endif

/* The bound of a List that has no "max". */
#define HGUM_UNBOUNDED UINT64_MAX

HGUM_INLINE hgum_result hgum_result_of(hgum_error error, size_t size, size_t offset)
{
    const hgum_result result = {error, size, offset};
    return result;
}

#define HGUM_IS_WIRE(wire) ((wire) == HGUM_PREFIX || (wire) == HGUM_SUFFIX || (wire) == HGUM_FRAMED)

/* An encoder's answer, small enough for registers. After an error, `size` is its offset. */
typedef struct hgum_written {
    size_t size;
    hgum_error error;
} hgum_written;

/* Whether a count may go on the wire. */
HGUM_INLINE bool hgum_count_fits(uint64_t count, uint64_t max)
{
    return count <= max && count <= HGUM_COUNT_MAX;
}

/* Sizes are 64 bits wide on every CPU, and stick at the top rather than wrap. */
HGUM_INLINE uint64_t hgum_sum(uint64_t a, uint64_t b)
{
    return HGUM_UNLIKELY(a + b < a) ? UINT64_MAX : a + b;
}

HGUM_INLINE uint64_t hgum_product(uint64_t count, uint64_t size)
{
    return HGUM_UNLIKELY(count > UINT64_MAX / size) ? UINT64_MAX : count * size;
}

/* The bytes of a List beside its elements, in as few frames as can be. */
HGUM_INLINE uint64_t hgum_list_overhead(uint64_t count, hgum_wire wire)
{
    if (wire != HGUM_FRAMED || count == 0)
        return HGUM_COUNT_BYTES;
    return HGUM_COUNT_BYTES * (2 + (count - 1) / HGUM_FRAME_COUNT_MAX);
}

/* No C object is larger than PTRDIFF_MAX. */
HGUM_INLINE hgum_result hgum_size_result(uint64_t size)
{
    return size > PTRDIFF_MAX ? hgum_result_of(HGUM_E_TOO_LARGE, 0, 0)
                              : hgum_result_of(HGUM_OK, (size_t)size, 0);
}

#endif
