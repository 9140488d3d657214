#include "hood_fpr_steps.h"

void hood_fpr_mul_public(uint64_t *z, const uint64_t *x, uint64_t c)
{
    const uint32_t exponent = (uint32_t)(c >> 52) & 0x7FF;
    const uint64_t mantissa = exponent == 0 ? 0 : c << 11 | HOOD_FPR_SIGN;
    struct {
        hood_fpr_parts x;
        hood_a128 product;
        hood_b32 exponent;
    } t;

    hood_fpr_unpack(&t.x, x);
    hood_b64_shl(&t.x.mantissa, &t.x.mantissa, 11);
    hood_fpr_widen(&t.product, &t.x.mantissa);
    hood_a128_mul_public(&t.product, &t.product, mantissa);
    hood_b32_xor_public(&t.x.negative, &t.x.negative, -(uint32_t)(c >> 63));
    hood_b32_set(&t.exponent, exponent);
    hood_fpr_pack_wide(z, &t.x.negative, &t.x.exponent, &t.exponent, -HOOD_FPR_BIAS, &t.product);
    hood_wipe(&t, sizeof t);
}
