#include "hood_fpr_steps.h"

void hood_fpr_from_i32(uint64_t *z, const hood_b32 *x)
{
    struct {
        hood_b32 magnitude, flag, count, other, high;
    } t;

    /* |x| = (x + flag) ^ flag, for the flag x < 0. */
    hood_b32_spread(&t.flag, x, 31);
    hood_b32_add(&t.magnitude, x, &t.flag);
    hood_b32_xor(&t.magnitude, &t.magnitude, &t.flag);

    /* Count the leading zeros as hood_fpr_norm64 does, and shift them out. */
    hood_b32_reverse(&t.other, &t.magnitude);
    hood_b32_add_public(&t.count, &t.other, UINT32_MAX);
    hood_b32_xor(&t.count, &t.count, &t.other);
    hood_b32_shr(&t.count, &t.count, 1);
    hood_b32_run_length(&t.count, &t.count);
    for (unsigned bit = 0; bit < 5; bit++) {
        hood_b32_spread(&t.flag, &t.count, bit);
        hood_b32_shl(&t.other, &t.magnitude, 1U << bit);
        hood_b32_select(&t.magnitude, &t.flag, &t.other, &t.magnitude);
    }

    /* The exponent is bias + 31 - count, or zero for zero. Nothing is rounded. */
    hood_b32_not(&t.count, &t.count);
    hood_b32_add_public(&t.high, &t.count, HOOD_FPR_BIAS + 32);
    hood_b32_spread(&t.flag, &t.magnitude, 31);
    hood_b32_and(&t.high, &t.high, &t.flag);
    hood_b32_shl(&t.high, &t.high, 20);
    hood_b32_and_public(&t.other, x, 1U << 31);
    hood_b32_xor(&t.high, &t.high, &t.other);
    hood_b32_shl(&t.magnitude, &t.magnitude, 1);
    hood_b32_shr(&t.other, &t.magnitude, 12);
    hood_b32_xor(&t.high, &t.high, &t.other);
    hood_b32_shl(&t.other, &t.magnitude, 20);
    hood_b64_join(hood_fpr_out(z), &t.other, &t.high);
    hood_b64_refresh(hood_fpr_out(z), hood_fpr_in(z));
    hood_wipe(&t, sizeof t);
}
