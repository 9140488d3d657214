/* B2A. Shares 1 and up are drawn at random. Share 0 is x minus them, which is ~(~x + them): it is
 * computed under Boolean masking and then collapsed, for it says nothing without all the others.
 * PINI (Bronchain and Cassiers, TCHES 2022). */
#include "hood_shares.h"
#include "hood_summer.h"
#include "hood_wipe.h"

static void convert(uint32_t *z, const uint32_t *x, size_t words)
{
    struct {
        hood_summer summer;
        hood_b32 shares;
    } t;
    hood_b32 *const sum = &t.summer.sum;

    hood_wipe(t.summer.carries, sizeof t.summer.carries);
    for (size_t word = 0; word < words; word++) {
        hood_shares_gather(sum->xor_share, &x[word], words);
        hood_b32_not(sum, sum);
        hood_b32_random(&t.shares);
        hood_summer_add(&t.summer, t.shares.xor_share);
        hood_b32_not(sum, sum);
        hood_b32_refresh(sum, sum);
        hood_shares_collapse(&t.shares.xor_share[0], sum);
        hood_shares_scatter(&z[word], t.shares.xor_share, words);
    }
    hood_wipe(&t, sizeof t);
}

void hood_a32_from_b32(hood_a32 *z, const hood_b32 *x)
{
    convert((uint32_t *)z, (const uint32_t *)x, 1);
}

void hood_a64_from_b64(hood_a64 *z, const hood_b64 *x)
{
    convert((uint32_t *)z, (const uint32_t *)x, 2);
}

void hood_a128_from_b128(hood_a128 *z, const hood_b128 *x)
{
    convert((uint32_t *)z, (const uint32_t *)x, 4);
}
