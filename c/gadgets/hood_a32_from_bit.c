/* B2A_Bit. Each Boolean share of the bit is an arithmetic sharing of itself, and for bits
 * a ^ b = a + b - 2ab. PINI, as SecMult is. */
#include "hood_shares.h"
#include "hood_wipe.h"

void hood_a32_from_bit(hood_a32 *z, const hood_b32 *x, unsigned bit)
{
    struct {
        hood_b32 bit;
        hood_a32 share, product;
    } t;

    hood_b32_shr(&t.bit, x, bit);
    hood_b32_and_public(&t.bit, &t.bit, 1);
    hood_shares_isolate(z->sum_share, t.bit.xor_share, 0);
    for (size_t i = 1; i < HOOD_SHARES; i++) {
        hood_shares_isolate(t.share.sum_share, t.bit.xor_share, i);
        hood_a32_mul(&t.product, z, &t.share);
        hood_a32_mul_public(&t.product, &t.product, 2);
        hood_a32_add(z, z, &t.share);
        hood_a32_sub(z, z, &t.product);
    }
    hood_wipe(&t, sizeof t);
}
