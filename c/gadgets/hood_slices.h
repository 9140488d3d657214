/* Bitsliced arithmetic. Slice j is a masked word that holds bit j of 32 integers, one in each lane.
 * The rules of hood_gadgets.h apply, except that operands do not overlap. */
#ifndef HOOD_SLICES_H
#define HOOD_SLICES_H

#include "hood_gadgets.h"

#define HOOD_SLICES 32

/* Turns 32 words into their slices, and back. Share-wise. */
void hood_slices_transpose(hood_b32 x[HOOD_SLICES]);

/* z = x ^ y, each integer rotated left by `turn`, 1 to 31. Lane i of x meets lane i + skew of y,
 * modulo 32. Share-wise. */
void hood_slices_xor_rotate(hood_b32 z[HOOD_SLICES], const hood_b32 x[HOOD_SLICES],
                            const hood_b32 y[HOOD_SLICES], unsigned skew, unsigned turn);

/* x += y modulo 2^32, the lanes meeting likewise. At two shares this is not PINI: all the masks of
 * x and y must be jointly uniform, and then they stay so. */
void hood_slices_add(hood_b32 x[HOOD_SLICES], const hood_b32 y[HOOD_SLICES], unsigned skew);

/* In each lane, borrow = whether x - borrow < bound. x is `count` slices, 1 to 96, and the public
 * bound is as many bits, low word first. */
void hood_slices_borrow(hood_b32 *borrow, const hood_b32 *x, const uint32_t bound[3], size_t count);

#endif
