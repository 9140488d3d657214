#include "hood_fpr_steps.h"

void hood_fpr_copy(uint64_t *z, const uint64_t *x)
{
    hood_b64_copy(hood_fpr_out(z), hood_fpr_in(x));
}
