/* What floor, trunc and round share. They work on the bits of x where they stand, so that a carry
 * out of the fraction runs on into the exponent. */
#include "hood_fpr_steps.h"

void hood_fpr_find_point(hood_fpr_point *point, const uint64_t *x)
{
    struct {
        hood_b64 all;
        hood_b32 power, outside;
    } t;

    hood_fpr_exponent(&t.power, x);
    hood_b32_add_public(&t.power, &t.power, (uint32_t)-HOOD_FPR_BIAS);
    hood_b32_spread(&point->small, &t.power, 31);
    hood_b32_shr(&t.outside, &t.power, 6);
    hood_b32_nonzero(&t.outside, &t.outside);
    hood_b32_or(&t.power, &t.power, &t.outside); /* below 0 or above 63, shift everything out */
    hood_b64_set(&point->below, HOOD_FPR_FRACTION);
    hood_b64_shr_secret(&point->below, &point->below, &t.power);
    hood_b64_join(&t.all, &point->small, &point->small);
    hood_b64_shr(&t.all, &t.all, 2);
    hood_b64_xor(&point->below, &point->below, &t.all);
    hood_wipe(&t, sizeof t);
}

void hood_fpr_bump_and_clear(uint64_t *z, const uint64_t *x, const hood_fpr_point *point,
                             const hood_b64 *addend, hood_b32 *carry)
{
    struct {
        hood_b64 sum, above;
        hood_b32 low, high;
    } t;

    hood_b64_add_carry(&t.sum, carry, hood_fpr_in(x), addend);
    hood_b64_not(&t.above, &point->below);
    hood_b64_and(&t.sum, &t.sum, &t.above);

    /* Bit 62 alone is the number two; one differs from it in every bit of the exponent. */
    hood_b64_low(&t.low, &t.sum);
    hood_b64_high(&t.high, &t.sum);
    hood_b32_spread(carry, &t.high, 30);
    hood_b32_and_public(carry, carry, 0x7FF00000);
    hood_b32_and(carry, carry, &point->small);
    hood_b32_xor(&t.high, &t.high, carry);
    hood_b64_join(hood_fpr_out(z), &t.low, &t.high);
    hood_wipe(&t, sizeof t);
}
