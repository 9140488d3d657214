/* An alternating polynomial in 64-bit fixed point, every product rounded down exactly. */
#ifndef HOOD_HORNER_H
#define HOOD_HORNER_H

#define HOOD_HORNER_TERMS 13

#ifndef __ASSEMBLER__

#include "hood_gadgets.h"

/* y = c[0], then y = c[i] - floor(x * y / 2^64) for each further i, then
 * z = floor(scale * y / 2^64). x and scale are below 2^64. The public c rise, to 2^63 at most. */
void hood_horner(hood_a64 *z, const hood_a128 *x, const hood_a128 *scale,
                 const uint64_t c[HOOD_HORNER_TERMS]);

#endif
#endif
