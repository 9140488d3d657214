/* SecFprScalePow2. */
#include "hood_fpr_steps.h"

void hood_fpr_scale(uint64_t *z, const uint64_t *x, int power)
{
    struct {
        hood_b32 lanes, change, low, high;
    } t;

    /* One adder, two lanes: bits 20 to 30 gain the power, and bit 11 tells a nonzero exponent. */
    hood_fpr_exponent(&t.lanes, x);
    hood_b32_shl(&t.high, &t.lanes, 20);
    hood_b32_xor(&t.lanes, &t.lanes, &t.high);
    hood_b32_add_public(&t.change, &t.lanes, (uint32_t)power << 20 | 0x7FF);
    hood_b32_spread(&t.low, &t.change, 11);
    hood_b32_xor(&t.change, &t.change, &t.lanes);
    hood_b32_and_public(&t.change, &t.change, 0x7FF00000);
    hood_b32_and(&t.change, &t.change, &t.low);

    hood_b64_low(&t.low, hood_fpr_in(x));
    hood_b64_high(&t.high, hood_fpr_in(x));
    hood_b32_xor(&t.high, &t.high, &t.change);
    hood_b64_join(hood_fpr_out(z), &t.low, &t.high);
    hood_b64_refresh(hood_fpr_out(z), hood_fpr_in(z));
    hood_wipe(&t, sizeof t);
}
