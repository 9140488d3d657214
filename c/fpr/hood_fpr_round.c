#include "hood_fpr_steps.h"

/* The magnitude gains just under a half, or exactly a half if its integer part is odd. */
void hood_fpr_round(uint64_t *z, const uint64_t *x)
{
    const uint64_t half = HOOD_FPR_ONE - ((uint64_t)1 << 52);
    const uint64_t small_below = UINT64_MAX >> 2;
    struct {
        hood_fpr_point point;
        hood_b64 addend, other;
        hood_b32 odd;
    } t;

    hood_fpr_find_point(&t.point, x);
    hood_b64_shr(&t.addend, &t.point.below, 1);

    /* The units bit. In [1, 2) it is the exponent's lowest, which is set, as it should be. */
    hood_b64_xor(&t.other, &t.addend, &t.point.below);
    hood_b64_shl(&t.other, &t.other, 1);
    hood_b64_and(&t.other, &t.other, hood_fpr_in(x));
    hood_b64_nonzero(&t.odd, &t.other);

    /* A small x gains instead what carries into bit 62 from anything above a half. */
    hood_b64_join(&t.other, &t.point.small, &t.point.small);
    hood_b64_and_public(&t.other, &t.other, (small_below >> 1) ^ (small_below - half));
    hood_b64_xor(&t.addend, &t.addend, &t.other);
    hood_fpr_bump_and_clear(z, x, &t.point, &t.addend, &t.odd);
    hood_wipe(&t, sizeof t);
}
