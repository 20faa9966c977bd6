/* Numbers, bit fields and Text at any alignment, on any CPU. Nothing here checks a bound. A name that ends in
 * "be" is for big-endian bytes. */
#ifndef HGUM_BYTES_H
#define HGUM_BYTES_H

#include <string.h>

#include "hgum_codec.h"

/* Any other CPU, or one that does not say, goes byte by byte. */
#if (defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) || defined(_MSC_VER)
#define HGUM_LITTLE_ENDIAN 1
#else
#define HGUM_LITTLE_ENDIAN 0
#endif

/* Whether `type`, made only of full-width numbers, lies in memory as its `size` bytes do on the wire. */
#define HGUM_SAME_LAYOUT(type, size) (HGUM_LITTLE_ENDIAN && sizeof(type) == (size))

HGUM_INLINE void hgum_reverse(void *target, const void *source, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)target)[i] = ((const uint8_t *)source)[size - 1 - i];
}

/* The low `size` bytes of `bits`, in the other order. */
HGUM_INLINE uint64_t hgum_swap(uint64_t bits, unsigned size)
{
#ifdef __GNUC__
    return size == 2   ? __builtin_bswap16((uint16_t)bits)
           : size == 4 ? __builtin_bswap32((uint32_t)bits)
                       : __builtin_bswap64(bits) >> (64 - 8 * size);
#else
    uint64_t swapped = 0;
    for (unsigned i = 0; i < size; i++)
        swapped = swapped << 8 | (bits >> 8 * i & 0xFF);
    return swapped;
#endif
}

/* Defines hgum_load_NAME() and hgum_store_NAME() for a `type` that has the bits of the unsigned `raw`. */
#define HGUM_NUMBER(name, type, raw, big)                                                                    \
    HGUM_INLINE type hgum_load_##name(const uint8_t *bytes)                                                  \
    {                                                                                                        \
        raw bits = 0;                                                                                        \
        type value;                                                                                          \
        if (HGUM_LITTLE_ENDIAN)                                                                              \
            memcpy(&bits, bytes, sizeof bits);                                                               \
        for (unsigned i = 0; !HGUM_LITTLE_ENDIAN && i < sizeof bits; i++)                                    \
            bits = (raw)(bits | (raw)bytes[i] << 8 * i);                                                     \
        if (big)                                                                                             \
            bits = (raw)hgum_swap(bits, sizeof bits);                                                        \
        memcpy(&value, &bits, sizeof value);                                                                 \
        return value;                                                                                        \
    }                                                                                                        \
    HGUM_INLINE void hgum_store_##name(uint8_t *bytes, type value)                                           \
    {                                                                                                        \
        raw bits;                                                                                            \
        memcpy(&bits, &value, sizeof bits);                                                                  \
        if (big)                                                                                             \
            bits = (raw)hgum_swap(bits, sizeof bits);                                                        \
        if (HGUM_LITTLE_ENDIAN)                                                                              \
            memcpy(bytes, &bits, sizeof bits);                                                               \
        for (unsigned i = 0; !HGUM_LITTLE_ENDIAN && i < sizeof bits; i++)                                    \
            bytes[i] = (uint8_t)(bits >> 8 * i);                                                             \
    }
#define HGUM_NUMBERS(name, type, raw) HGUM_NUMBER(name, type, raw, 0) HGUM_NUMBER(name##be, type, raw, 1)

HGUM_NUMBER(u8, uint8_t, uint8_t, 0)
HGUM_NUMBER(i8, int8_t, uint8_t, 0)
HGUM_NUMBERS(u16, uint16_t, uint16_t)
HGUM_NUMBERS(u32, uint32_t, uint32_t)
HGUM_NUMBERS(u64, uint64_t, uint64_t)
HGUM_NUMBERS(i16, int16_t, uint16_t)
HGUM_NUMBERS(i32, int32_t, uint32_t)
HGUM_NUMBERS(i64, int64_t, uint64_t)
#if HGUM_FLOAT_IS_F32
HGUM_NUMBERS(f32, float, uint32_t)
#endif
#if HGUM_DOUBLE_IS_F64
HGUM_NUMBERS(f64, double, uint64_t)
#endif
#undef HGUM_NUMBERS
#undef HGUM_NUMBER

/* A number of up to 8 bytes. For a constant `size`, each of these is three moves at most. */

HGUM_INLINE uint64_t hgum_load_uint(const uint8_t *bytes, unsigned size)
{
    uint64_t value = size & 1 ? bytes[size - 1] : 0U;

    if (size & 2)
        value = value << 16 | hgum_load_u16(bytes + (size & 4));
    if (size & 4)
        value = value << 32 | hgum_load_u32(bytes);
    return size == 8 ? hgum_load_u64(bytes) : value;
}

HGUM_INLINE void hgum_store_uint(uint8_t *bytes, uint64_t value, unsigned size)
{
    if (size == 8)
        hgum_store_u64(bytes, value);
    if (size & 4)
        hgum_store_u32(bytes, (uint32_t)value);
    if (size & 2)
        hgum_store_u16(bytes + (size & 4), (uint16_t)(value >> 8 * (size & 4)));
    if (size & 1)
        bytes[size - 1] = (uint8_t)(value >> 8 * (size & 6));
}

HGUM_INLINE uint64_t hgum_load_uint_be(const uint8_t *bytes, unsigned size)
{
    return hgum_swap(hgum_load_uint(bytes, size), size);
}

HGUM_INLINE void hgum_store_uint_be(uint8_t *bytes, uint64_t value, unsigned size)
{
    hgum_store_uint(bytes, hgum_swap(value, size), size);
}

/* The type of a count, tag or length: its bytes, and HGUM_BIG if it is big-endian. */
typedef enum hgum_number {
    HGUM_U8 = 1,
    HGUM_U16 = 2,
    HGUM_U32 = 4,
    HGUM_U64 = 8,
    HGUM_BIG = 16,
    HGUM_U16BE = HGUM_BIG + 2,
    HGUM_U32BE = HGUM_BIG + 4,
    HGUM_U64BE = HGUM_BIG + 8
} hgum_number;

HGUM_INLINE unsigned hgum_number_size(hgum_number type)
{
    return (unsigned)type % HGUM_BIG;
}

HGUM_INLINE uint64_t hgum_load_number(const uint8_t *bytes, hgum_number type)
{
    return type > HGUM_BIG ? hgum_load_uint_be(bytes, hgum_number_size(type))
                           : hgum_load_uint(bytes, hgum_number_size(type));
}

HGUM_INLINE void hgum_store_number(uint8_t *bytes, hgum_number type, uint64_t value)
{
    if (type > HGUM_BIG)
        hgum_store_uint_be(bytes, value, hgum_number_size(type));
    else
        hgum_store_uint(bytes, value, hgum_number_size(type));
}

HGUM_INLINE bool hgum_load_bool(const uint8_t *bytes)
{
    return *bytes != 0;
}

HGUM_INLINE void hgum_store_bool(uint8_t *bytes, bool value)
{
    *bytes = value ? 1 : 0;
}

/* The same for a pair of 64-bit halves, the lower of which lies at `low_at`. */
#define HGUM_PAIR(name, type, lower, upper, low_at)                                                          \
    HGUM_INLINE type hgum_load_##name(const uint8_t *bytes)                                                  \
    {                                                                                                        \
        const type value = {hgum_load_##lower(bytes + (low_at)), hgum_load_##upper(bytes + (8 - (low_at)))}; \
        return value;                                                                                        \
    }                                                                                                        \
    HGUM_INLINE void hgum_store_##name(uint8_t *bytes, type value)                                           \
    {                                                                                                        \
        hgum_store_##lower(bytes + (low_at), value.low);                                                     \
        hgum_store_##upper(bytes + (8 - (low_at)), value.high);                                              \
    }

HGUM_PAIR(u128, hgum_u128, u64, u64, 0)
HGUM_PAIR(i128, hgum_i128, u64, i64, 0)
HGUM_PAIR(u128be, hgum_u128, u64be, u64be, 8)
HGUM_PAIR(i128be, hgum_i128, u64be, i64be, 8)
#undef HGUM_PAIR

/* A Text of `size` bytes, without its filling. */
HGUM_INLINE hgum_string hgum_read_text(const uint8_t *bytes, size_t size, char filling)
{
    hgum_string text = {(const char *)bytes, size};

    while (text.size != 0 && text.data[text.size - 1] == filling)
        text.size--;
    return text;
}

/* Returns the size without the filling. `data` has room for a NUL after `size` bytes. */
HGUM_INLINE size_t hgum_load_text(char *data, const uint8_t *bytes, size_t size, char filling)
{
    const size_t used = hgum_read_text(bytes, size, filling).size;

    memcpy(data, bytes, size);
    data[used] = '\0';
    return used;
}

HGUM_INLINE void hgum_store_text(uint8_t *bytes, size_t size, char filling, const char *data, size_t used)
{
    memcpy(bytes, data, size);
    for (; used < size; used++)
        bytes[used] = (uint8_t)filling;
}

/* A bit field is 1 to 64 bits `width`, and starts `offset` bits into `bytes`. */

HGUM_INLINE uint64_t hgum_low_bits(uint64_t value, unsigned width)
{
    return value & UINT64_MAX >> (64 - width);
}

HGUM_INLINE int64_t hgum_sign_extend(uint64_t bits, unsigned width)
{
    return bits >> (width - 1) ? -(int64_t)hgum_low_bits(~bits, width) - 1 : (int64_t)bits;
}

HGUM_INLINE bool hgum_fits_unsigned(uint64_t value, unsigned width)
{
    return hgum_low_bits(value, width) == value;
}

HGUM_INLINE bool hgum_fits_signed(int64_t value, unsigned width)
{
    return hgum_sign_extend(hgum_low_bits((uint64_t)value, width), width) == value;
}

HGUM_INLINE uint64_t hgum_load_bits(const uint8_t *bytes, uint64_t offset, unsigned width)
{
    const uint8_t *first = bytes + offset / 8;
    const unsigned shift = (unsigned)(offset % 8);
    uint64_t value = (uint64_t)first[0] >> shift;
    for (unsigned i = 1; 8 * i - shift < width; i++)
        value |= (uint64_t)first[i] << (8 * i - shift);
    return hgum_low_bits(value, width);
}

/* Fields go in from the lowest up: each keeps the bits below it, and clears the rest of its last byte. */
HGUM_INLINE void hgum_store_bits(uint8_t *bytes, uint64_t offset, unsigned width, uint64_t value)
{
    uint8_t *first = bytes + offset / 8;
    const unsigned shift = (unsigned)(offset % 8);
    const uint64_t bits = hgum_low_bits(value, width);
    first[0] = (uint8_t)((shift != 0 ? first[0] : 0U) | bits << shift);
    for (unsigned i = 1; 8 * i - shift < width; i++)
        first[i] = (uint8_t)(bits >> (8 * i - shift));
}

/* The C library's own memcpy. Given a bound on the size, gcc would put `rep movs` in its place, which is slow
 * to start. */
HGUM_INLINE void hgum_copy_long(void *target, const void *source, size_t size)
{
    HGUM_HIDE(size);
    memcpy(target, source, size);
}

/* For a constant `size`. Compilers make up to 256 bytes a row of moves. */
HGUM_INLINE void hgum_move(void *target, const void *source, size_t size)
{
    if (size > 256)
        hgum_copy_long(target, source, size);
    else
        memcpy(target, source, size);
}

/* Copies from `step` to 4 * `step` bytes by four moves, which overlap as need be. */
HGUM_INLINE void hgum_copy_in_four(uint8_t *to, const uint8_t *from, size_t size, size_t step)
{
    const size_t second = size / (2 * step) * step;

    memcpy(to, from, step);
    memcpy(to + second, from + second, step);
    memcpy(to + (size - step - second), from + (size - step - second), step);
    memcpy(to + (size - step), from + (size - step), step);
}

/* memcpy, but with no call where a few moves will do. The pointers may be NULL if `size` is 0. */
HGUM_INLINE void hgum_copy(void *target, const void *source, size_t size)
{
    uint8_t *to = (uint8_t *)target;
    const uint8_t *from = (const uint8_t *)source;

    if (size > 64) {
        hgum_copy_long(to, from, size);
    } else if (size > 16) {
        hgum_copy_in_four(to, from, size, 16);
    } else if (size >= 4) {
        hgum_copy_in_four(to, from, size, 4);
    } else if (size != 0) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

#endif
