#include "hood_fpr_steps.h"

void hood_fpr_pack(uint64_t *z, const hood_b32 *negative, const hood_b32 *exponent, int offset,
                   const hood_b64 *mantissa)
{
    struct {
        hood_b64 fraction;
        hood_b32 carry, field, low, high;
    } t;

    /* Just under half a unit, and the last bit that stays, round to nearest even. */
    hood_b64_low(&t.carry, mantissa);
    hood_b32_shr(&t.carry, &t.carry, 11);
    hood_b64_set(&t.fraction, 0x3FF);
    hood_b64_add_carry(&t.fraction, &t.carry, &t.fraction, mantissa);
    hood_b64_shr(&t.fraction, &t.fraction, 11);
    hood_b64_and_public(&t.fraction, &t.fraction, HOOD_FPR_FRACTION);

    hood_b32_set(&t.field, (uint32_t)offset);
    hood_b32_add_carry(&t.field, &t.carry, &t.field, exponent);
    hood_b32_shl(&t.field, &t.field, 20);
    hood_b64_high(&t.high, mantissa);
    hood_b32_spread(&t.high, &t.high, 31);
    hood_b32_and_public(&t.high, &t.high, 0x7FF00000);
    hood_b32_and(&t.field, &t.field, &t.high); /* zero has exponent zero */

    hood_b32_shl(&t.high, negative, 31);
    hood_b32_xor(&t.field, &t.field, &t.high);
    hood_b64_low(&t.low, &t.fraction);
    hood_b64_high(&t.high, &t.fraction);
    hood_b32_xor(&t.high, &t.high, &t.field);
    hood_b64_join(hood_fpr_out(z), &t.low, &t.high);
    hood_wipe(&t, sizeof t);
}
