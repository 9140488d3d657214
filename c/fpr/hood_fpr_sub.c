#include "hood_fpr_steps.h"

void hood_fpr_sub(uint64_t *z, const uint64_t *x, const uint64_t *y)
{
    hood_b64 negated;

    hood_fpr_neg(negated.xor_share, y);
    hood_fpr_add(z, x, negated.xor_share);
    hood_b64_set(&negated, 0);
}
