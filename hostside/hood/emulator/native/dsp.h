/* Pure functions of one lane: the shifter, saturation and the packed operations. */
#ifndef DSP_H
#define DSP_H

#include "insn.h"

INLINE uint32_t rotate(uint32_t x, unsigned n)
{
    return x >> (n & 31) | x << (-n & 31);
}
INLINE uint32_t shift_left(uint32_t x, unsigned n)
{
    return n < 32 ? x << (n & 31) : 0;
}
INLINE uint32_t shift_right(uint32_t x, unsigned n)
{
    return n < 32 ? x >> (n & 31) : 0;
}
INLINE uint32_t shift_signed(uint32_t x, unsigned n)
{
    return (int32_t)x >> (n < 32 ? n : 31);
}

/* The last bit shifted out, for n > 0. */
INLINE uint32_t shifter_carry(uint32_t x, unsigned type, unsigned n)
{
    switch (type) {
    case LSL:
        return shift_left(x, n - 1) >> 31;
    case LSR:
        return shift_right(x, n - 1) & 1;
    case ASR:
        return shift_signed(x, n - 1) & 1;
    default:
        return rotate(x, n - 1) & 1;
    }
}

/* The low `width` bits of x, extended. */
INLINE int32_t extend(uint32_t x, unsigned width, bool is_signed)
{
    x <<= 32 - width;
    return is_signed ? (int32_t)x >> (32 - width) : (int32_t)(x >> (32 - width));
}

INLINE int32_t half(uint32_t x, bool top)
{
    return (int16_t)(top ? x >> 16 : x);
}
INLINE uint32_t pack(uint32_t low, uint32_t high)
{
    return (low & 0xFFFF) | high << 16;
}

static inline uint32_t reverse_bits(uint32_t x)
{
    x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
    x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
    return __builtin_bswap32((x & 0x0F0F0F0F) << 4 | (x >> 4 & 0x0F0F0F0F));
}

static inline int64_t saturate(int64_t x, unsigned width, bool is_signed, uint32_t *q)
{
    int64_t high = (1ll << (width - is_signed)) - 1, low = is_signed ? -high - 1 : 0;

    *q |= x < low || x > high;
    return x < low ? low : x > high ? high : x;
}

INLINE uint32_t note_overflow(int64_t x, uint32_t *q)
{
    *q |= x != (int32_t)x;
    return (uint32_t)x;
}

static inline uint32_t saturating_add(unsigned flags, int32_t n, int32_t m, uint32_t *q)
{
    int64_t term = flags & TOP_N ? saturate(2ll * n, 32, true, q) : n;

    return (uint32_t)saturate(flags & SUBTRACT ? m - term : m + term, 32, true, q);
}

INLINE int64_t half_product(unsigned flags, uint32_t a, uint32_t b)
{
    return (int64_t)half(a, flags & TOP_N) * half(b, flags & TOP_M);
}

INLINE int64_t dual_product(unsigned flags, uint32_t a, uint32_t b)
{
    int64_t low = (int64_t)half(a, false) * half(b, flags & TOP_M);
    int64_t high = (int64_t)half(a, true) * half(b, !(flags & TOP_M));

    return flags & SUBTRACT ? low - high : low + high;
}

static inline uint32_t top_product(unsigned flags, int32_t a, int32_t b, uint32_t c)
{
    uint64_t product = (uint64_t)((int64_t)a * b), sum = (uint64_t)c << 32;

    sum += flags & SUBTRACT ? -product : product;
    return (uint32_t)((sum + (flags & TOP_M ? 0x80000000u : 0)) >> 32);
}

static inline uint32_t absolute_differences(uint32_t a, uint32_t b)
{
    uint32_t sum = 0;

    for (unsigned at = 0; at < 32; at += 8) {
        sum += (uint32_t)__builtin_abs((int)(a >> at & 0xFF) - (int)(b >> at & 0xFF));
    }
    return sum;
}

/* Every packed addition and subtraction: [SU][QH](ADD|SUB)(8|16), ASX and SAX. */
static inline uint32_t parallel(const Insn *i, uint32_t a, uint32_t b, uint32_t *ge)
{
    bool is_signed = i->flags & SIGNED, exchange = i->shift == ASX || i->shift == SAX;
    unsigned width = i->shift == ADD8 || i->shift == SUB8 ? 8 : 16;
    uint32_t result = 0, flags = 0, ignored = 0, mask = (1u << width) - 1;

    b = exchange ? rotate(b, 16) : b;
    for (unsigned at = 0; at < 32; at += width) {
        bool subtract = (i->shift >= SUB8) != (exchange && at == 0);
        int32_t x = extend(a >> at, width, is_signed), y = extend(b >> at, width, is_signed);
        int64_t sum = subtract ? x - y : x + y;

        flags |= (is_signed || subtract ? sum >= 0 : sum > mask) ? mask << at : 0;
        sum = i->amount == SATURATE ? saturate(sum, width, is_signed, &ignored) : sum;
        result |= ((uint32_t)(i->amount == HALVE ? sum >> 1 : sum) & mask) << at;
    }
    *ge = i->amount == WRAP ? flags : *ge;
    return result;
}

static inline uint32_t divide(uint32_t a, uint32_t b, bool is_signed)
{
    return b == 0 ? 0 : is_signed ? (uint32_t)((int64_t)(int32_t)a / (int32_t)b) : a / b;
}

/* 2 to 12 cycles: the divider stops early, and yields about four quotient bits a cycle. */
static inline unsigned division_cycles(uint32_t a, uint32_t b, bool is_signed)
{
    a = is_signed && (int32_t)a < 0 ? -a : a;
    b = is_signed && (int32_t)b < 0 ? -b : b;
    if (b == 0 || a < b) {
        return 2;
    }
    return 5 + (unsigned)(__builtin_clz(b) - __builtin_clz(a)) / 4;
}

#endif
