/* ApproxExp and BerExp, with the bits of the round-3 reference. */
#ifndef HOOD_BER_EXP_H
#define HOOD_BER_EXP_H

#include "hood_source.h"

/* An operand of ApproxExp from a binary64 in [0, 1]: z = 2 * floor(2^63 * x) mod 2^64. */
void hood_exp_operand(hood_a128 *z, const hood_b64 *x);

/* ApproxExp: z is close to 2^63 * scale * exp(-x), for x in [0, ln 2]. */
void hood_approx_exp(hood_a64 *z, const hood_a128 *x, const hood_a128 *scale);

/* BerExp's threshold, close to 2^64 * scale * exp(-x), for a binary64 x in [0, 88]. */
void hood_ber_exp_threshold(hood_b64 *threshold, const hood_b64 *x, const hood_a128 *scale);

/* BerExp: true with probability scale * exp(-x). The source declassifies the verdict. */
bool hood_ber_exp(hood_source *source, const hood_b64 *x, const hood_a128 *scale);

#endif
