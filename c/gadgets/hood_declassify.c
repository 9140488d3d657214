/* The refresh is SNI, so given the result, the shares that meet are independent of those of x. */
#include "hood_shares.h"

uint32_t hood_declassify_word(const hood_b32 *x)
{
    hood_b32 fresh;
    uint32_t plain;

    hood_b32_refresh(&fresh, x);
    hood_shares_collapse(&plain, &fresh);
    hood_b32_set(&fresh, 0);
    return plain;
}

bool hood_declassify_bit(const hood_b32 *x, unsigned bit)
{
    hood_b32 alone;

    hood_b32_and_public(&alone, x, (uint32_t)1 << bit);
    const bool plain = hood_declassify_word(&alone) != 0;
    hood_b32_set(&alone, 0);
    return plain;
}
