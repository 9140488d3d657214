/* From an encoded secret key to the whole basis and the public key, in the clear. */
#ifndef HOOD_BASIS_H
#define HOOD_BASIS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "hood_params.h"

/* In uint16_t. */
#define HOOD_BASIS_SCRATCH(logn) (3U << (logn))

/* Decodes a secret key, and completes it as hood_basis_complete does. */
bool hood_basis_expand(const hood_params *params, int8_t *basis, uint16_t *h,
                       const uint8_t *secret_key, size_t length, uint16_t *scratch);

/* basis: f, g, F and G, n coefficients each; the first three are given. Fills in G, and h = g / f
 * mod q (n values in [0, q)). True if f is invertible mod q, G is within +-127, and fG - gF = q
 * over the integers. Constant-time. The caller wipes basis and scratch, whatever the verdict. */
bool hood_basis_complete(const hood_params *params, int8_t *basis, uint16_t *h, uint16_t *scratch);

#endif
