#include "hood_fpr_steps.h"

void hood_fpr_from_public(uint64_t *z, uint64_t c)
{
    hood_b64_set(hood_fpr_out(z), c);
    hood_b64_refresh(hood_fpr_out(z), hood_fpr_in(z));
}
