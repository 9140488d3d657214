/* SamplerZ's candidates: a half-Gaussian z0 in [0, 18] and a sign b, which propose
 * z = 1 + z0 if b is set, and -z0 otherwise. Either alone gives away the key (ePrint 2023/224). */
#ifndef HOOD_BASE_SAMPLER_H
#define HOOD_BASE_SAMPLER_H

#include "hood_gadgets.h"

#define HOOD_BASE_ROWS 18     /* entries of Falcon's reverse cumulative table, RCDT */
#define HOOD_BASE_BITS 72     /* their width */
#define HOOD_BASE_SIGN_BIT 31 /* where a candidate has b */

/* Bit i < 18 is set if z0 > i, and bit 31 is b; the others are zero. In this unary form every
 * function of z0 is linear, so a table is read share by share. */
typedef struct {
    hood_b32 unary;
} hood_candidate;

/* The candidate as integers: z - 1 in two's complement, and z0^2. Both have fresh masks. */
void hood_candidate_integers(hood_b32 *z_minus_one, hood_b32 *z0_squared,
                             const hood_candidate *candidate);

#endif
