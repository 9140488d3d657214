/* Any share count. A composition of PINI gadgets, and so PINI. */
#include "hood_a64_sign.h"

void hood_a64_sign(hood_b32 *flag, const hood_a64 *x)
{
    hood_b64 bits;

    hood_b64_from_a64(&bits, x);
    hood_b64_high(flag, &bits);
    hood_b32_spread(flag, flag, 31);
    hood_b64_set(&bits, 0);
}
