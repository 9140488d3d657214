/* SamplerZ's candidates: a half-Gaussian z0 in [0, 18] and a sign b, which propose
 * z = 1 + z0 if b is set, and -z0 otherwise. Either alone gives away the key (ePrint 2023/224). */
#ifndef HOOD_BASE_SAMPLER_H
#define HOOD_BASE_SAMPLER_H

#include "hood_slices.h"

#define HOOD_BASE_BITS 72     /* of the uniform integer behind z0 */
#define HOOD_BASE_SIGN_BIT 19 /* where a candidate has b */

/* Bit z0 is set, and bit 19 is b. Every function of z0 is linear in this form: hood_b64_lookup. */
typedef struct {
    hood_b32 one_hot;
} hood_candidate;

/* BaseSampler, bitsliced: slices 0 to 71 are the uniform integers, and slice 72 has the signs.
 * Candidate i comes from lane i. */
void hood_base_sample(hood_b32 one_hot[HOOD_SLICES], const hood_b32 slices[HOOD_BASE_BITS + 1]);

/* The candidate as integers: z - 1 in two's complement, and z0^2. Both have fresh masks. */
void hood_candidate_integers(hood_b32 *z_minus_one, hood_b32 *z0_squared,
                             const hood_candidate *candidate);

#endif
