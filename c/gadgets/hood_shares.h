/* Primitives on bare shares, for the compositions of this folder alone. A pointer to uint32_t here
 * is one word of a sharing of either kind. */
#ifndef HOOD_SHARES_H
#define HOOD_SHARES_H

#include "hood_gadgets.h"

/* Random words in a sharing of zero: one for each pair of shares, but two suffice at three. */
#define HOOD_ZERO_WORDS (HOOD_SHARES == 3 ? 2 : HOOD_SHARES * (HOOD_SHARES - 1) / 2)

/* z[i] = x[i * words] and z[i * words] = x[i]: one word of each share of a `words`-word sharing. */
void hood_shares_gather(uint32_t *z, const uint32_t *x, size_t words);
void hood_shares_scatter(uint32_t *z, const uint32_t *x, size_t words);

/* z = x with every share but one set to zero: a sharing, of either kind, of that share of x. */
void hood_shares_isolate(uint32_t *z, const uint32_t *x, size_t index);

/* *z = the XOR of the shares of x. It must be public, or masked by something else, and x must come
 * straight from hood_b32_refresh, so that a partial XOR tells nothing of earlier shares. */
void hood_shares_collapse(uint32_t *z, const hood_b32 *x);

#endif
