#include "hood_fpr_steps.h"

void hood_fpr_widen(hood_a128 *z, const hood_b64 *x)
{
    static const hood_b64 zero;
    hood_b128 wide;

    hood_b128_join(&wide, x, &zero);
    hood_a128_from_b128(z, &wide);
    hood_wipe(&wide, sizeof wide);
}
