/* Any share count: one AND or OR for each slice, as the bound's bit says. PINI, as they are. */
#include "hood_slices.h"

void hood_slices_borrow(hood_b32 *borrow, const hood_b32 *x, const uint32_t bound[3], size_t count)
{
    hood_b32 *reached = borrow; /* its complement, while the loop runs */

    hood_b32_not(reached, borrow);
    for (size_t j = 0; j < count; j++) {
        if (bound[j / 32] >> (j % 32) & 1) {
            hood_b32_and(reached, reached, &x[j]);
        } else {
            hood_b32_or(reached, reached, &x[j]);
        }
    }
    hood_b32_not(borrow, reached);
}
