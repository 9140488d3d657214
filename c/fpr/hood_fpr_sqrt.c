/* Square root: an inverse root of 22 good bits, then three digits of the root, each from an exact
 * remainder. In units of the last place the root is off by under 2^34, 2^14, and then 1. */
#include "hood_fpr_steps.h"

#define Q HOOD_FPR_INVERSE_BITS

/* u = 1 / sqrt(x), in Q23, for x in [1, 4) in Q52. The first guess, 1.0663 - 0.152 x, is off by
 * under 9%, and each step u *= (3 - u u x) / 2 squares that, and adds half again. */
static void approximate_inverse_root(hood_a128 *u, const hood_a128 *x, const hood_b64 *x_bits)
{
    struct {
        hood_a128 factor, three;
        hood_b64 top;
    } t;

    hood_b64_shr(&t.top, x_bits, 52 - 10);
    hood_fpr_widen(&t.factor, &t.top);
    hood_a128_mul_public(&t.factor, &t.factor, (152U << (Q - 10)) / 1000);
    hood_a128_set(u, (10663ULL << Q) / 10000);
    hood_a128_sub(u, u, &t.factor);
    hood_fpr_constant(&t.three, 3, 2 * Q + 52);
    for (int step = 0; step < 3; step++) {
        hood_a128_mul(&t.factor, u, u);
        hood_a128_mul(&t.factor, &t.factor, x);
        hood_a128_sub(&t.factor, &t.three, &t.factor);
        hood_a128_mul(u, u, &t.factor);
        hood_fpr_estimate(u, u, 2 * Q + 52 + 1);
    }
    hood_wipe(&t, sizeof t);
}

void hood_fpr_sqrt(uint64_t *z, const uint64_t *x)
{
    static const uint8_t positions[] = {32, 12, 0};
    static const hood_b32 zero;
    struct {
        hood_fpr_parts x;
        hood_b64 bits;
        hood_a128 square, inverse, root, remainder;
        hood_b32 odd, nonzero;
    } t;

    hood_fpr_unpack(&t.x, x);
    hood_b64_high(&t.nonzero, &t.x.mantissa);
    hood_b32_spread(&t.nonzero, &t.nonzero, 20);

    /* Make the true exponent even: it is so already if the biased one is odd. */
    hood_b32_spread(&t.odd, &t.x.exponent, 0);
    hood_b64_shl(&t.bits, &t.x.mantissa, 1);
    hood_b64_select(&t.bits, &t.odd, &t.x.mantissa, &t.bits);
    hood_fpr_widen(&t.remainder, &t.bits);
    approximate_inverse_root(&t.inverse, &t.remainder, &t.bits);

    /* The first digit is x u; each later one is the remainder times u / 2. */
    hood_a128_mul_public(&t.square, &t.remainder, (uint64_t)1 << (2 * HOOD_FPR_RESULT_BITS - 52));
    hood_a128_set(&t.root, 0);
    for (size_t i = 0; i < sizeof positions; i++) {
        const unsigned point =
            i == 0 ? Q + 52 - HOOD_FPR_RESULT_BITS : Q + HOOD_FPR_RESULT_BITS + 1;

        hood_fpr_add_digit(&t.root, &t.remainder, &t.inverse, point, positions[i]);
        hood_a128_mul(&t.remainder, &t.root, &t.root);
        hood_a128_sub(&t.remainder, &t.square, &t.remainder);
    }
    hood_fpr_join_remainder(&t.root, &t.remainder);

    /* The exponent is (e + bias) / 2 = e / 2 + odd + 511, and the root's top bit adds one. */
    hood_b32_shr(&t.x.exponent, &t.x.exponent, 1);
    hood_b32_and_public(&t.odd, &t.odd, 1);
    hood_fpr_pack_wide(t.bits.xor_share, &zero, &t.x.exponent, &t.odd, 510, &t.root);
    hood_b64_select(hood_fpr_out(z), &t.nonzero, &t.bits, hood_fpr_in(x));
    hood_wipe(&t, sizeof t);
}
