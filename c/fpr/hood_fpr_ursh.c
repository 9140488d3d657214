#include "hood_fpr_steps.h"

void hood_fpr_ursh(hood_b64 *z, const hood_b64 *x, const hood_b32 *amount)
{
    struct {
        hood_b64 moving, fallen, lost;
        hood_b32 flag, low, high;
    } t;

    hood_b64_set(&t.lost, 0);
    for (unsigned bit = 0; bit < 6; bit++) {
        const unsigned step = 1U << bit;

        hood_b32_spread(&t.flag, amount, bit);
        hood_b64_join(&t.moving, &t.flag, &t.flag);
        hood_b64_and(&t.moving, &t.moving, x);
        hood_b64_xor(z, x, &t.moving);
        hood_b64_shl(&t.fallen, &t.moving, 64 - step);
        hood_b64_shr(&t.moving, &t.moving, step);
        hood_b64_xor(z, z, &t.moving);
        hood_b64_shr(&t.lost, &t.lost, step); /* 63 bits fall at most, so all are kept */
        hood_b64_xor(&t.lost, &t.lost, &t.fallen);
        x = z;
    }
    hood_b64_nonzero(&t.flag, &t.lost);
    hood_b32_and_public(&t.flag, &t.flag, 1);
    hood_b64_low(&t.low, z);
    hood_b64_high(&t.high, z);
    hood_b32_or(&t.low, &t.low, &t.flag);
    hood_b64_join(z, &t.low, &t.high);
    hood_wipe(&t, sizeof t);
}
