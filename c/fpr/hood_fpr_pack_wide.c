#include "hood_fpr_steps.h"

void hood_fpr_pack_wide(uint64_t *z, const hood_b32 *negative, const hood_b32 *first,
                        const hood_b32 *second, int offset, const hood_a128 *mantissa)
{
    struct {
        hood_b128 whole;
        hood_b64 top, other;
        hood_b32 sticky, low, high;
    } t;

    hood_b128_from_a128(&t.whole, mantissa);
    hood_b128_low(&t.other, &t.whole);
    hood_b128_high(&t.top, &t.whole);
    hood_b64_nonzero(&t.sticky, &t.other);
    hood_b32_and_public(&t.sticky, &t.sticky, 1);
    hood_b64_low(&t.low, &t.top);
    hood_b64_high(&t.high, &t.top);
    hood_b32_or(&t.low, &t.low, &t.sticky);
    hood_b64_join(&t.top, &t.low, &t.high);

    hood_b32_spread(&t.high, &t.high, 31);
    hood_b64_shl(&t.other, &t.top, 1);
    hood_b64_select(&t.top, &t.high, &t.top, &t.other);
    hood_b32_add_carry(&t.low, &t.high, first, second);
    hood_fpr_pack(z, negative, &t.low, offset, &t.top);
    hood_wipe(&t, sizeof t);
}
