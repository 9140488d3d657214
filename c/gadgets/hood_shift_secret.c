/* Shifts by a secret amount. Compositions of PINI gadgets, and so PINI. */
#include "hood_gadgets.h"
#include "hood_wipe.h"

typedef void public_shift(hood_b64 *z, const hood_b64 *x, unsigned amount);

/* A barrel shifter: one selection for each bit of the amount. */
static void shift_secret(hood_b64 *z, const hood_b64 *x, const hood_b32 *amount,
                         public_shift *shift)
{
    struct {
        hood_b64 moved;
        hood_b32 flag;
    } t;

    for (unsigned bit = 0; bit < 6; bit++) {
        hood_b32_spread(&t.flag, amount, bit);
        shift(&t.moved, x, 1U << bit);
        hood_b64_select(z, &t.flag, &t.moved, x);
        x = z;
    }
    hood_wipe(&t, sizeof t);
}

void hood_b64_shl_secret(hood_b64 *z, const hood_b64 *x, const hood_b32 *amount)
{
    shift_secret(z, x, amount, hood_b64_shl);
}

void hood_b64_shr_secret(hood_b64 *z, const hood_b64 *x, const hood_b32 *amount)
{
    shift_secret(z, x, amount, hood_b64_shr);
}
