/* SecFprMul. */
#include "hood_fpr_steps.h"

void hood_fpr_mul(uint64_t *z, const uint64_t *x, const uint64_t *y)
{
    struct {
        hood_fpr_parts x, y;
        hood_a128 product, factor;
    } t;

    hood_fpr_unpack(&t.x, x);
    hood_fpr_unpack(&t.y, y);
    hood_fpr_widen(&t.product, &t.x.mantissa);
    hood_fpr_widen(&t.factor, &t.y.mantissa);
    hood_a128_mul(&t.product, &t.product, &t.factor);
    hood_a128_mul_public(&t.product, &t.product, 1U << 22);
    hood_b32_xor(&t.x.negative, &t.x.negative, &t.y.negative);
    hood_fpr_pack_wide(z, &t.x.negative, &t.x.exponent, &t.y.exponent, -HOOD_FPR_BIAS, &t.product);
    hood_wipe(&t, sizeof t);
}
