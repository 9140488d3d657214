/* What division and square root share: Newton steps and digits on 128-bit arithmetic shares. */
#include "hood_fpr_steps.h"

#define GUARD_BITS 4

void hood_fpr_constant(hood_a128 *z, uint64_t value, unsigned shift)
{
    hood_a128_set(z, value);
    hood_a128_mul_public(z, z, (uint64_t)1 << shift / 2);
    hood_a128_mul_public(z, z, (uint64_t)1 << (shift - shift / 2));
}

/* The window errs by less than HOOD_SHARES guard units, a quarter at most, and rounding by a half.
 * Adding 2^31 makes it unsigned, so that Boolean shares can extend it with zeros. */
void hood_fpr_estimate(hood_a128 *z, const hood_a128 *x, unsigned shift)
{
    static const hood_b32 zero;
    struct {
        hood_b64 wide;
        hood_a128 bias;
        hood_a32 window;
        hood_b32 bits;
    } t;

    hood_a128_window(&t.window, x, shift - GUARD_BITS);
    hood_a32_add_public(&t.window, &t.window, (1U << 31) + (1U << (GUARD_BITS - 1)));
    hood_b32_from_a32(&t.bits, &t.window);
    hood_b32_shr(&t.bits, &t.bits, GUARD_BITS);
    hood_b64_join(&t.wide, &t.bits, &zero);
    hood_fpr_widen(z, &t.wide);
    hood_a128_set(&t.bias, 1U << (31 - GUARD_BITS));
    hood_a128_sub(z, z, &t.bias);
    hood_wipe(&t, sizeof t);
}

void hood_fpr_add_digit(hood_a128 *result, const hood_a128 *remainder, const hood_a128 *inverse,
                        unsigned point, unsigned position)
{
    hood_a128 digit;

    hood_a128_mul(&digit, remainder, inverse);
    hood_fpr_estimate(&digit, &digit, point + position);
    hood_a128_mul_public(&digit, &digit, (uint64_t)1 << position);
    hood_a128_add(result, result, &digit);
    hood_a128_set(&digit, 0);
}

void hood_fpr_join_remainder(hood_a128 *result, const hood_a128 *remainder)
{
    hood_a128_mul_public(result, result, (uint64_t)1 << 63);
    hood_a128_mul_public(result, result, (uint64_t)1 << (64 - HOOD_FPR_RESULT_BITS));
    hood_a128_add(result, result, remainder);
}
