/* SecFprInv. */
#include "hood_fpr_steps.h"

void hood_fpr_inv(uint64_t *z, const uint64_t *x)
{
    static const hood_fpr one = {HOOD_FPR_ONE};

    hood_fpr_div(z, one, x);
}
