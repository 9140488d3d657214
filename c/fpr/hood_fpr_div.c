/* Division: an inverse of 22 good bits, then three digits of the quotient, each from an exact
 * remainder. In units of the last place the quotient is off by under 2^34, 2^13, and then 1. */
#include "hood_fpr_steps.h"

#define Q HOOD_FPR_INVERSE_BITS

/* u = 1 / y, in Q23, for y in [1, 2) in Q52. The first guess, 1.4571 - y / 2, is off by under 9%,
 * and each step u *= 2 - u y squares that. */
static void approximate_inverse(hood_a128 *u, const hood_a128 *y, const hood_b64 *y_bits)
{
    struct {
        hood_a128 factor, two;
        hood_b64 half;
    } t;

    hood_b64_shr(&t.half, y_bits, 53 - Q);
    hood_fpr_widen(&t.factor, &t.half);
    hood_a128_set(u, (14571ULL << Q) / 10000);
    hood_a128_sub(u, u, &t.factor);
    hood_fpr_constant(&t.two, 2, Q + 52);
    for (int step = 0; step < 3; step++) {
        hood_a128_mul(&t.factor, u, y);
        hood_a128_sub(&t.factor, &t.two, &t.factor);
        hood_a128_mul(u, u, &t.factor);
        hood_fpr_estimate(u, u, Q + 52);
    }
    hood_wipe(&t, sizeof t);
}

void hood_fpr_div(uint64_t *z, const uint64_t *x, const uint64_t *y)
{
    static const uint8_t positions[] = {32, 12, 0};
    struct {
        hood_fpr_parts x, y;
        hood_a128 dividend, divisor, inverse, quotient, remainder;
    } t;

    hood_fpr_unpack(&t.x, x);
    hood_fpr_unpack(&t.y, y);
    hood_fpr_widen(&t.remainder, &t.x.mantissa);
    hood_fpr_widen(&t.divisor, &t.y.mantissa);
    approximate_inverse(&t.inverse, &t.divisor, &t.y.mantissa);

    /* The first remainder is left unscaled, or its product with the inverse would overflow. */
    hood_a128_mul_public(&t.dividend, &t.remainder, (uint64_t)1 << HOOD_FPR_RESULT_BITS);
    hood_a128_set(&t.quotient, 0);
    for (size_t i = 0; i < sizeof positions; i++) {
        const unsigned point = Q + 52 - (i == 0 ? HOOD_FPR_RESULT_BITS : 0);

        hood_fpr_add_digit(&t.quotient, &t.remainder, &t.inverse, point, positions[i]);
        hood_a128_mul(&t.remainder, &t.quotient, &t.divisor);
        hood_a128_sub(&t.remainder, &t.dividend, &t.remainder);
    }
    hood_fpr_join_remainder(&t.quotient, &t.remainder);

    /* The exponent is ex - ey + bias - 1, and ~ey is -ey - 1. */
    hood_b32_not(&t.y.exponent, &t.y.exponent);
    hood_b32_xor(&t.x.negative, &t.x.negative, &t.y.negative);
    hood_fpr_pack_wide(z, &t.x.negative, &t.x.exponent, &t.y.exponent, HOOD_FPR_BIAS, &t.quotient);
    hood_wipe(&t, sizeof t);
}
