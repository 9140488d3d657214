#include "hood_fpr_steps.h"

void hood_fpr_add_sub(uint64_t *sum, uint64_t *difference, const uint64_t *x, const uint64_t *y)
{
    hood_b64 held;

    hood_fpr_add(held.xor_share, x, y);
    hood_fpr_sub(difference, x, y);
    hood_fpr_copy(sum, held.xor_share);
    hood_b64_set(&held, 0);
}
