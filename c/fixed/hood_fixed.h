/* Fixed-point numbers in two arithmetic shares. "Format b" means b fraction bits.
 *
 * Unless its comment says otherwise, a gadget draws its own masks, runs in fixed time, lets an
 * output alias an input of its type, and leaves no share in a register, flag or bus. Counts are at
 * least 1. Each assembly file says why its gadgets do not leak; docs/fast-engine.md has the rules
 * for composing them. */
#ifndef HOOD_FIXED_H
#define HOOD_FIXED_H

#include "hood_gadgets.h"

_Static_assert(HOOD_SHARES == 2, "the fast engine has two shares only");

/* The signed sum of the shares modulo 2^64. Sums may wrap on the way to a result. */
typedef hood_a64 hood_fx;

/* A public integer modulo 2^96. */
typedef struct {
    uint32_t limb[3];
} hood_limbs;

/* masked - mask over the integers, so that each share can be multiplied and shifted alone. The mask
 * is uniform on 2^95 values from 2^92 up: it hides x within a statistical distance |x| / 2^95. */
typedef struct {
    hood_limbs masked, mask;
} hood_wide;

/* ---- Linear gadgets. */

/* z[i] = x[i] + weight * y[i]. No randomness. */
void hood_fx_add_scaled(hood_fx *z, const hood_fx *x, const hood_fx *y, size_t count,
                        int64_t weight);

/* (x[i], y[i]) = (x[i] + y[i], x[i] - y[i]). The arrays do not overlap. No randomness. */
void hood_fx_butterfly(hood_fx *x, hood_fx *y, size_t count);

/* New masks for each x[i]. */
void hood_fx_refresh(hood_fx *x, size_t count);

/* The complex product z = x * w / 2^64, within 4 units, where w = root[0] + i root[1]. With
 * `conjugate` all ones instead of zero, w's conjugate. x[0] and x[1] have no mask in common. */
void hood_fx_twist(hood_fx z[2], const hood_wide x[2], const int64_t root[2], uint32_t conjugate);

/* ---- Conversions. */

/* z = x * 2^shift, for |x| < 2^62 and shift <= 7. This is no refresh: the low 64 bits of
 * the mask are x's. */
void hood_fx_lift(hood_wide *z, const hood_fx *x, unsigned shift);
/* The same for two values with no mask in common. */
void hood_fx_lift_pair(hood_wide z[2], const hood_fx x[2], unsigned shift);

/* z = x / 2^shift, for shift < 64, rounded up or down as the masks decide. */
void hood_fx_truncate(hood_fx *z, const hood_wide *x, unsigned shift);

/* z = the signed word x, under a fresh mask. */
void hood_fx_from_b32(hood_fx *z, const hood_b32 *x);

/* ---- Products, within 4 units and under fresh masks. A null addend is zero.
 * x and y must have no mask in common: if only linear gadgets and lifts lead to both from one
 * sharing, refresh one of them. A public operand has its value in `masked`, or minus it in `mask`.
 */

/* z = x * y / 2^64. */
void hood_fx_mul(hood_fx *z, const hood_wide *x, const hood_wide *y);

/* z = x * y / 2^64 + addend, which must be below 2^69 in magnitude. */
void hood_wide_mul_add(hood_wide *z, const hood_wide *x, const hood_wide *y,
                       const hood_limbs *addend);

/* z = x^2 / 2^64 + addend, for |x| < 2^66. */
void hood_wide_square_add(hood_wide *z, const hood_wide *x, const hood_limbs *addend);

/* In format 64, z[0] = p(u)^32 for a monic p of degree 9 in Knuth and Eve's form: start from
 * p = u + c[0] and w = u^2; then for i = 2, 4, 6, 8 add c[i] to w, and set p = p w + c[i - 1].
 * The products' limits apply to each step. z[1] is scratch, and u lies apart from both. */
void hood_wide_power(hood_wide z[2], const hood_wide *u, const hood_limbs c[9]);

/* ---- Shorthands. */

static inline void hood_fx_add(hood_fx *z, const hood_fx *x, const hood_fx *y)
{
    hood_fx_add_scaled(z, x, y, 1, 1);
}

static inline void hood_fx_sub(hood_fx *z, const hood_fx *x, const hood_fx *y)
{
    hood_fx_add_scaled(z, x, y, 1, -1);
}

/* z = constant + weight * x. */
static inline void hood_fx_affine(hood_fx *z, int64_t constant, const hood_fx *x, int64_t weight)
{
    const hood_fx unmasked = {{(uint64_t)constant, 0}};

    hood_fx_add_scaled(z, &unmasked, x, 1, weight);
}

#endif
