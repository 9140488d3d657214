/* A ripple adder for any share count: one AND for each slice. PINI, as its parts are. */
#include "hood_slices.h"
#include "hood_wipe.h"

void hood_slices_add(hood_b32 x[HOOD_SLICES], const hood_b32 y[HOOD_SLICES], unsigned skew)
{
    struct {
        hood_b32 carries[HOOD_SLICES], differ, change;
    } t;

    /* The carry out is x's bit, unless the bits of x and y differ: then it is the carry in. */
    hood_b32_set(&t.carries[0], 0);
    for (size_t j = 0; j < HOOD_SLICES; j++) {
        hood_b32_ror(&t.differ, &y[j], skew);
        hood_b32_xor(&t.differ, &t.differ, &x[j]);
        if (j + 1 < HOOD_SLICES) {
            hood_b32_select(&t.carries[j + 1], &t.differ, &t.carries[j], &x[j]);
        }
        hood_b32_xor(&x[j], &t.differ, &t.carries[j]);
    }
    hood_wipe(&t, sizeof t);
}
