#include "hood_fpr_steps.h"

void hood_fpr_exponent(hood_b32 *exponent, const uint64_t *x)
{
    hood_b64_high(exponent, hood_fpr_in(x));
    hood_b32_shl(exponent, exponent, 1);
    hood_b32_shr(exponent, exponent, 21);
}

void hood_fpr_unpack(hood_fpr_parts *parts, const uint64_t *x)
{
    struct {
        hood_b32 low, high, implicit;
    } t;

    hood_fpr_exponent(&parts->exponent, x);
    hood_b32_nonzero(&t.implicit, &parts->exponent);
    hood_b32_and_public(&t.implicit, &t.implicit, 1U << 20);
    hood_b64_low(&t.low, hood_fpr_in(x));
    hood_b64_high(&t.high, hood_fpr_in(x));
    hood_b32_spread(&parts->negative, &t.high, 31);
    hood_b32_and_public(&t.high, &t.high, HOOD_FPR_FRACTION >> 32);
    hood_b32_xor(&t.high, &t.high, &t.implicit);
    hood_b64_join(&parts->mantissa, &t.low, &t.high);
    hood_wipe(&t, sizeof t);
}
