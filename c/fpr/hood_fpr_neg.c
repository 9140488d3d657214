#include "hood_fpr_steps.h"

void hood_fpr_neg(uint64_t *z, const uint64_t *x)
{
    hood_b64_xor_public(hood_fpr_out(z), hood_fpr_in(x), HOOD_FPR_SIGN);
}
