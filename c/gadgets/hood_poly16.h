/* Masked polynomials modulo x^n + 1 and 2^16: HOOD_SHARES adjacent planes of n arithmetic shares.
 * n is a power of two, at least 4. */
#ifndef HOOD_POLY16_H
#define HOOD_POLY16_H

#include "hood_gadgets.h"

/* Sets one coefficient to x modulo 2^16, under uniform masks. */
void hood_poly16_set(uint16_t *poly, size_t n, size_t index, const hood_b32 *x);

/* z += x y. Nothing overlaps, and x and y are independently masked. `scratch` is left zeroed.
 *
 * Security: NI. One call on planes sees one share of each of x, y and z. z is refreshed before each
 * of its shares takes a term, so the terms of one share can only be joined by probing every mask
 * between them. */
#define HOOD_POLY16_SCRATCH(n) (4 * (n))
void hood_poly16_multiply_add(uint16_t *z, const uint16_t *x, const uint16_t *y, size_t n,
                              uint16_t *scratch);

/* Recombines a polynomial, after a refresh. Give the reason beside each call. */
void hood_declassify_poly16(int16_t *plain, uint16_t *poly, size_t n);

#endif
