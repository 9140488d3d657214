/* A2B. Each arithmetic share is a Boolean sharing of itself, in its own place, so adding them up
 * under masking is PINI. */
#include "hood_shares.h"
#include "hood_summer.h"
#include "hood_wipe.h"

static void convert(uint32_t *z, const uint32_t *x, size_t words)
{
    struct {
        hood_summer summer;
        hood_a32 terms;
    } t;

    hood_wipe(t.summer.carries, sizeof t.summer.carries);
    for (size_t word = 0; word < words; word++) {
        hood_shares_gather(t.terms.sum_share, &x[word], words);
        hood_shares_isolate(t.summer.sum.xor_share, t.terms.sum_share, 0);
        hood_summer_add(&t.summer, t.terms.sum_share);
        hood_shares_scatter(&z[word], t.summer.sum.xor_share, words);
    }
    hood_wipe(&t, sizeof t);
}

void hood_b32_from_a32(hood_b32 *z, const hood_a32 *x)
{
    convert((uint32_t *)z, (const uint32_t *)x, 1);
}

void hood_b64_from_a64(hood_b64 *z, const hood_a64 *x)
{
    convert((uint32_t *)z, (const uint32_t *)x, 2);
}

void hood_b128_from_a128(hood_b128 *z, const hood_a128 *x)
{
    convert((uint32_t *)z, (const uint32_t *)x, 4);
}
