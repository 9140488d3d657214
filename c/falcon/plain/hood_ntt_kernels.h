/* The loops of hood_ntt.c that touch the data. They are assembly, so that a masked caller can pass
 * one share of a polynomial at a time: they put none of it on the stack, and leave none in a
 * register. The buses are the caller's to clear. */
#ifndef HOOD_NTT_KERNELS_H
#define HOOD_NTT_KERNELS_H

#include "hood_ntt.h"

/* The butterflies (a[i], a[i + half]), in blocks of 2 half values. Blocks are visited in
 * bit-reversed order, which makes their twiddles a geometric sequence. */
typedef struct {
    uint32_t logn;
    uint32_t half;
    uint32_t twiddle; /* of the first block */
    uint32_t ratio;
} hood_ntt_layer;

/* (x, y) = (x + wy, x - wy). */
void hood_ntt_forward_layer(const hood_modulus *mod, uint16_t *a, const hood_ntt_layer *layer);

/* (x, y) = (x + y, w(x - y)). */
void hood_ntt_inverse_layer(const hood_modulus *mod, uint16_t *a, const hood_ntt_layer *layer);

/* a = factor * a, for 2^logn values. hood_ntt_multiply is the fourth kernel. */
void hood_ntt_scale(const hood_modulus *mod, uint16_t *a, uint32_t factor, unsigned logn);

#endif
