#include "hood_fpr_steps.h"

/* A negative x gains just under one before it is cut. */
void hood_fpr_floor(uint64_t *z, const uint64_t *x)
{
    struct {
        hood_fpr_point point;
        hood_b64 addend;
        hood_b32 carry;
    } t;

    hood_fpr_find_point(&t.point, x);
    hood_b64_sar(&t.addend, hood_fpr_in(x), 63);
    hood_b64_and(&t.addend, &t.addend, &t.point.below);
    hood_b32_set(&t.carry, 0);
    hood_fpr_bump_and_clear(z, x, &t.point, &t.addend, &t.carry);
    hood_wipe(&t, sizeof t);
}
