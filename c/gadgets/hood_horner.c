/* Any share count. A composition of PINI gadgets, and so PINI. */
#include "hood_horner.h"

#include "hood_wipe.h"

typedef struct {
    hood_a128 y;
    hood_b128 bits;
    hood_b64 high, zero;
} scratch;

/* high = floor(x * y / 2^64). The conversion finds the exact carry out of the low half. */
static void multiply_high(scratch *t, const hood_a128 *x)
{
    hood_a128_mul(&t->y, &t->y, x);
    hood_b128_from_a128(&t->bits, &t->y);
    hood_b128_high(&t->high, &t->bits);
}

void hood_horner(hood_a64 *z, const hood_a128 *x, const hood_a128 *scale,
                 const uint64_t c[HOOD_HORNER_TERMS])
{
    scratch t;
    hood_a128 coefficient = {0}; /* public: only its first share is ever set */

    hood_wipe(&t, sizeof t);
    for (size_t i = 0; i < HOOD_HORNER_TERMS; i++) {
        if (i > 0) {
            hood_b128_join(&t.bits, &t.high, &t.zero);
            hood_a128_from_b128(&t.y, &t.bits);
        }
        coefficient.sum_share[0][0] = (uint32_t)c[i];
        coefficient.sum_share[0][1] = (uint32_t)(c[i] >> 32);
        hood_a128_sub(&t.y, &coefficient, &t.y);
        multiply_high(&t, i + 1 < HOOD_HORNER_TERMS ? x : scale);
    }
    hood_a64_from_b64(z, &t.high);
    hood_wipe(&t, sizeof t);
}
