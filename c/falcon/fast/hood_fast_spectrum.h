/* Masked spectra: 2^level complex slots, each a real part and then an imaginary part. Slots j and
 * j + 2^(level - 1) belong to opposite roots, so splitting and merging work in place on halves. */
#ifndef HOOD_FAST_SPECTRUM_H
#define HOOD_FAST_SPECTRUM_H

#include "hood_fixed.h"

/* Lifted operands. Each field keeps one role, so a share only ever overwrites its own kind. */
typedef struct {
    hood_wide slot[2];
    hood_wide factor[2];
    hood_fx term;
} hood_fast_scratch;

/* Multiplies the odd half, which has 2^level slots, by the roots of its parent. A butterfly with
 * the even half then completes a merge. */
void hood_fast_twist(hood_fx *odd, unsigned level, hood_fast_scratch *scratch);

/* Replaces a spectrum by those of its even and odd coefficients, which have one fraction bit more
 * unless `keep_format`. */
void hood_fast_split(hood_fx *spectrum, unsigned level, bool keep_format,
                     hood_fast_scratch *scratch);

/* z += x * y / 2^64 for one slot, or x times y's conjugate. */
void hood_fast_mul_add(hood_fx z[2], const hood_wide x[2], const hood_wide y[2], bool conjugate,
                       hood_fast_scratch *scratch);

#endif
