/* SecFprAdd. */
#include "hood_fpr_steps.h"

/* Puts the larger magnitude first. Of equal ones a positive goes first, so that x - x is +0. */
static void order(hood_fpr_parts *large, hood_fpr_parts *small, const hood_b64 *x,
                  const hood_b64 *y)
{
    struct {
        hood_b64 first, second;
        hood_b32 swap;
    } t;

    hood_b64_high(&t.swap, x);
    hood_b32_shr(&t.swap, &t.swap, 31);
    hood_b64_and_public(&t.first, x, ~HOOD_FPR_SIGN);
    hood_b64_not(&t.first, &t.first);
    hood_b64_and_public(&t.second, y, ~HOOD_FPR_SIGN);
    hood_b64_add_carry(&t.first, &t.swap, &t.first, &t.second);
    hood_b32_spread(&t.swap, &t.swap, 0);

    hood_b64_select(&t.first, &t.swap, y, x);
    hood_b64_xor(&t.second, x, y);
    hood_b64_xor(&t.second, &t.second, &t.first);
    hood_fpr_unpack(large, t.first.xor_share);
    hood_fpr_unpack(small, t.second.xor_share);
    hood_wipe(&t, sizeof t);
}

void hood_fpr_add(uint64_t *z, const uint64_t *x, const uint64_t *y)
{
    struct {
        hood_fpr_parts large, small;
        hood_b64 sum, term;
        hood_b32 count, flag;
    } t;

    order(&t.large, &t.small, hood_fpr_in(x), hood_fpr_in(y));

    /* Align, with ten guard bits. A gap of 63 or more leaves only the sticky bit. */
    hood_b32_sub(&t.count, &t.large.exponent, &t.small.exponent);
    hood_b32_shr(&t.flag, &t.count, 6);
    hood_b32_nonzero(&t.flag, &t.flag);
    hood_b32_or(&t.count, &t.count, &t.flag);
    hood_b64_shl(&t.term, &t.small.mantissa, 10);
    hood_fpr_ursh(&t.term, &t.term, &t.count);

    /* If the signs differ, subtract: complement, and carry one in. */
    hood_b32_xor(&t.flag, &t.large.negative, &t.small.negative);
    hood_b64_join(&t.sum, &t.flag, &t.flag);
    hood_b64_xor(&t.term, &t.term, &t.sum);
    hood_b64_shl(&t.sum, &t.large.mantissa, 10);
    hood_b64_add_carry(&t.sum, &t.flag, &t.sum, &t.term);

    hood_fpr_norm64(&t.sum, &t.count, &t.sum);
    hood_b32_sub(&t.count, &t.large.exponent, &t.count);
    hood_fpr_pack(z, &t.large.negative, &t.count, 1, &t.sum);
    hood_wipe(&t, sizeof t);
}
