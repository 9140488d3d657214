#include "hood_fpr_steps.h"

void hood_fpr_trunc(uint64_t *z, const uint64_t *x)
{
    hood_fpr_point point;

    hood_fpr_find_point(&point, x);
    hood_b64_not(&point.below, &point.below);
    hood_b64_and(hood_fpr_out(z), hood_fpr_in(x), &point.below);
    hood_wipe(&point, sizeof point);
}
