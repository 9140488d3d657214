#include "hood_fpr_steps.h"

void hood_fpr_to_i64(hood_b64 *z, const uint64_t *x)
{
    static const hood_b64 zero;
    struct {
        hood_b64 magnitude, negative;
        hood_b32 power, small;
    } t;

    hood_fpr_exponent(&t.power, x);
    hood_b32_add_public(&t.power, &t.power, (uint32_t)-HOOD_FPR_BIAS);
    hood_b32_spread(&t.small, &t.power, 31);
    hood_b32_not(&t.power, &t.power); /* 63 - power, in the six bits that count */

    hood_b64_shl(&t.magnitude, hood_fpr_in(x), 11);
    hood_b64_and_public(&t.magnitude, &t.magnitude, ~HOOD_FPR_SIGN);
    hood_b64_xor_public(&t.magnitude, &t.magnitude, HOOD_FPR_SIGN);
    hood_b64_shr_secret(&t.magnitude, &t.magnitude, &t.power);
    hood_b64_select(&t.magnitude, &t.small, &zero, &t.magnitude);

    /* -m = ~(m - 1). */
    hood_b64_sar(&t.negative, hood_fpr_in(x), 63);
    hood_b64_add(&t.magnitude, &t.magnitude, &t.negative);
    hood_b64_xor(z, &t.magnitude, &t.negative);
    hood_wipe(&t, sizeof t);
}
