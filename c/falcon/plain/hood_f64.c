#include "hood_f64.h"

#define BIAS 1023
#define FRACTION ((UINT64_C(1) << 52) - 1)
#define INLINE __attribute__((always_inline)) static inline

/* All ones if bit is 1, zero if it is 0. */
INLINE uint64_t mask_of(uint32_t bit)
{
    return (uint64_t)(int64_t) - (int32_t)bit;
}

INLINE uint32_t nonzero(uint32_t x)
{
    return (x | -x) >> 31;
}

INLINE uint32_t exponent_of(hood_f64 x)
{
    return (uint32_t)(x >> 52) & 0x7FF;
}

/* In [2^52, 2^53), or zero. */
INLINE uint64_t significand_of(hood_f64 x)
{
    return (x & FRACTION) | (uint64_t)((exponent_of(x) + 0x7FF) >> 11) << 52;
}

/* x >> count, with bit 0 set if any bit was lost. count < 2^31.
 * Shifts go by halves, because a compiler may branch on the count of a 64-bit shift. */
INLINE uint64_t shift_sticky(uint64_t x, uint32_t count)
{
    count |= -((63 - count) >> 31);
    uint32_t whole = -(count >> 5 & 1);
    uint32_t bits = count & 31;
    uint32_t high = (uint32_t)(x >> 32);
    uint32_t low = (uint32_t)x;
    uint32_t lost = low & whole;

    low ^= (low ^ high) & whole;
    high &= ~whole;
    lost |= low << 1 << (31 - bits);
    low = low >> bits | high << 1 << (31 - bits) | nonzero(lost);
    return (uint64_t)(high >> bits) << 32 | low;
}

/* Rounds the magnitude m * 2^(exponent - BIAS - 63), where m is zero or has bit 63 set. */
INLINE hood_f64 pack(uint64_t m, int32_t exponent)
{
    uint32_t round_up = (((uint32_t)m & 0x7FF) + 0x3FF + ((uint32_t)m >> 11 & 1)) >> 11;
    uint32_t normal = ((uint32_t)(m >> 32) & -(uint32_t)exponent) >> 31;

    /* The leading bit, and any carry out of the rounding, add to the exponent. */
    return (((uint64_t)(uint32_t)(exponent - 1) << 52) + (m >> 11) + round_up) & mask_of(normal);
}

/* The same for any m. */
INLINE hood_f64 normalise(uint64_t m, int32_t exponent)
{
    uint32_t high = (uint32_t)(m >> 32);
    uint32_t low = (uint32_t)m;
    uint32_t whole = nonzero(high) - 1;

    high |= low & whole;
    low &= ~whole;
    uint32_t bits = (uint32_t)__builtin_clz(high | 1);
    high = high << bits | low >> 1 >> (31 - bits);
    return pack((uint64_t)high << 32 | low << bits, exponent - (int32_t)(bits + (whole & 32)));
}

hood_f64 hood_f64_scaled(int64_t value, int32_t exponent)
{
    uint64_t negative = mask_of((uint32_t)((uint64_t)value >> 63));
    uint64_t magnitude = ((uint64_t)value ^ negative) - negative;

    return (negative & HOOD_F64_SIGN) | normalise(magnitude, exponent + BIAS + 63);
}

hood_f64 hood_f64_add(hood_f64 x, hood_f64 y)
{
    /* Make x the larger. Of two equal magnitudes take the positive one, so that x - x = +0. */
    uint64_t order = (x & ~HOOD_F64_SIGN) - (y & ~HOOD_F64_SIGN) - (x >> 63);
    uint64_t swap = (x ^ y) & mask_of((uint32_t)(order >> 63));
    x ^= swap;
    y ^= swap;

    uint64_t subtract = mask_of((uint32_t)((x ^ y) >> 63));
    uint64_t addend = shift_sticky(significand_of(y) << 10, exponent_of(x) - exponent_of(y));
    uint64_t sum = (significand_of(x) << 10) + ((addend ^ subtract) - subtract);

    return (x & HOOD_F64_SIGN) | normalise(sum, (int32_t)exponent_of(x) + 1);
}

/* Packs m, which is zero or in [2^62, 2^64). */
INLINE hood_f64 pack_within_a_bit(uint64_t m, int32_t exponent)
{
    uint32_t low = (uint32_t)(~m >> 63);

    return pack(m + (m & mask_of(low)), exponent - (int32_t)low);
}

hood_f64 hood_f64_mul(hood_f64 x, hood_f64 y)
{
    uint64_t a = significand_of(x);
    uint64_t b = significand_of(y);
    uint64_t low = (uint64_t)(uint32_t)a * (uint32_t)b;
    uint64_t middle = (low >> 32) + (a >> 32) * (uint32_t)b + (b >> 32) * (uint32_t)a;
    uint64_t high = (middle >> 32) + (a >> 32) * (b >> 32);
    uint32_t sticky = nonzero((uint32_t)low | (uint32_t)middle << 22);
    uint64_t product = high << 22 | (uint32_t)middle >> 10 | sticky;
    int32_t exponent = (int32_t)(exponent_of(x) + exponent_of(y)) - BIAS + 1;

    return ((x ^ y) & HOOD_F64_SIGN) | pack_within_a_bit(product, exponent);
}

hood_f64 hood_f64_div(hood_f64 x, hood_f64 y)
{
    uint64_t remainder = significand_of(x);
    uint64_t divisor = significand_of(y);
    uint64_t quotient = 0;
    int32_t exponent = (int32_t)exponent_of(x) - (int32_t)exponent_of(y) + BIAS;

    for (int bit = 0; bit < 56; bit++) {
        uint32_t fits = (uint32_t)(~(remainder - divisor) >> 63);

        remainder = (remainder - (divisor & mask_of(fits))) << 1;
        quotient = quotient << 1 | fits;
    }
    quotient = quotient << 8 | nonzero((uint32_t)remainder | (uint32_t)(remainder >> 32));
    return ((x ^ y) & HOOD_F64_SIGN) | pack_within_a_bit(quotient, exponent);
}

int64_t hood_f64_round(hood_f64 x)
{
    uint64_t quarters = shift_sticky(significand_of(x) << 2, BIAS + 52 - exponent_of(x));
    uint64_t magnitude = (quarters + 1 + (quarters >> 2 & 1)) >> 2;
    uint64_t negative = mask_of((uint32_t)(x >> 63));

    return (int64_t)((magnitude ^ negative) - negative);
}
