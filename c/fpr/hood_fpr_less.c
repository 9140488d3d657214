/* SecFprComp. */
#include "hood_fpr_steps.h"

/* An unsigned integer in the order of x, but with -0 below +0. */
static void ordered(hood_b64 *z, const uint64_t *x)
{
    hood_b64_sar(z, hood_fpr_in(x), 63);
    hood_b64_shr(z, z, 1);
    hood_b64_xor(z, z, hood_fpr_in(x));
    hood_b64_xor_public(z, z, HOOD_FPR_SIGN);
}

void hood_fpr_less(hood_b32 *flag, const uint64_t *x, const uint64_t *y)
{
    struct {
        hood_b64 x, y;
        hood_b32 either;
    } t;

    hood_fpr_exponent(flag, x);
    hood_fpr_exponent(&t.either, y);
    hood_b32_or(&t.either, &t.either, flag);
    hood_b32_nonzero(&t.either, &t.either);
    ordered(&t.x, x);
    ordered(&t.y, y);
    hood_b64_less(flag, &t.x, &t.y);
    hood_b32_and(flag, flag, &t.either);
    hood_b32_and_public(flag, flag, 1);
    hood_wipe(&t, sizeof t);
}
