/* SamplerZ in masked binary64. Every value has the bits of the round-3 reference's. */
#ifndef HOOD_SAMPLER_H
#define HOOD_SAMPLER_H

#include "hood_source.h"

/* A candidate passes with probability 0.57, so an honest call needs more once in 2^310. */
#define HOOD_SAMPLER_MAX_TRIES 256

/* What the two calls at one leaf of the tree have in common. */
typedef struct {
    hood_b64 weight; /* 1 / (2 sigma^2), a binary64 */
    hood_a128 scale; /* sigma_min / sigma, with 64 fraction bits */
} hood_sampler_leaf;

typedef struct {
    hood_b64 value;   /* z, a binary64 */
    hood_b64 energy;  /* (z - mu)^2 / (2 sigma^2), a binary64; may be zero */
    hood_b32 integer; /* z, in two's complement */
} hood_sample;

/* inverse_sigma and sigma_min are binary64, with sigma_min <= sigma < 1.8205. */
void hood_sampler_prepare(hood_sampler_leaf *leaf, const hood_b64 *inverse_sigma,
                          uint64_t sigma_min);

/* Draws z from the discrete Gaussian of the leaf's sigma, centred on the binary64 mu, |mu| < 2^30.
 * Returns 0, or a negative error after HOOD_SAMPLER_MAX_TRIES rejections, which takes a fault.
 * A centre of -0 counts as 0, as with hardware doubles.
 * Inputs out of range give a wrong sample or that error, nothing worse. The caller wipes the leaf
 * and the sample. */
int hood_sampler_z(hood_sample *sample, const hood_sampler_leaf *leaf, const hood_b64 *mu,
                   hood_source *source);

#endif
