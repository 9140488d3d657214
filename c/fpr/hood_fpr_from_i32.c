#include "hood_fpr_steps.h"

/* The high word of 2^52, whose low word counts in units. */
#define UNITS_HIGH 0x43300000U
#define BIAS (1U << 31)

/* (2^52 + 2^31 + x) - (2^52 + 2^31), which is exact. */
void hood_fpr_from_i32(uint64_t *z, const hood_b32 *x)
{
    static const hood_b32 high = {{UNITS_HIGH}};
    struct {
        hood_b64 biased, bias;
        hood_b32 low;
    } t;

    hood_b32_xor_public(&t.low, x, BIAS);
    hood_b64_join(&t.biased, &t.low, &high);
    hood_b64_refresh(&t.biased, &t.biased);
    hood_fpr_from_public(t.bias.xor_share, (uint64_t)UNITS_HIGH << 32 | BIAS);
    hood_fpr_sub(z, t.biased.xor_share, t.bias.xor_share);
    hood_wipe(&t, sizeof t);
}
