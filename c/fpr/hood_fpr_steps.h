/* The steps that the binary64 operations of this folder share. Each is a composition of the gadgets
 * of hood_gadgets.h, and so PINI, as are the operations made of them. Where one calls a fused
 * two-share routine, it passes its caller's operand or a freshly masked one. */
#ifndef HOOD_FPR_STEPS_H
#define HOOD_FPR_STEPS_H

#include "hood_fpr_ops.h"
#include "hood_wipe.h"

#define HOOD_FPR_BIAS 1023
#define HOOD_FPR_SIGN ((uint64_t)1 << 63)
#define HOOD_FPR_FRACTION (((uint64_t)1 << 52) - 1)
#define HOOD_FPR_ONE ((uint64_t)HOOD_FPR_BIAS << 52)

/* A masked binary64 is a hood_b64. */
static inline const hood_b64 *hood_fpr_in(const uint64_t *x)
{
    return (const hood_b64 *)x;
}

static inline hood_b64 *hood_fpr_out(uint64_t *z)
{
    return (hood_b64 *)z;
}

typedef struct {
    hood_b64 mantissa; /* in [2^52, 2^53), or zero */
    hood_b32 exponent; /* biased */
    hood_b32 negative; /* a flag */
} hood_fpr_parts;

void hood_fpr_unpack(hood_fpr_parts *parts, const uint64_t *x);

/* Only the biased exponent. */
void hood_fpr_exponent(hood_b32 *exponent, const uint64_t *x);

/* SecFprUrsh: z = x >> (amount mod 64), with every bit that falls off ORed into bit 0. */
void hood_fpr_ursh(hood_b64 *z, const hood_b64 *x, const hood_b32 *amount);

/* SecFprNorm64: z = x << count, where count is the number of leading zeros, or 63 for zero. */
void hood_fpr_norm64(hood_b64 *z, hood_b32 *count, const hood_b64 *x);

/* SecFPR: rounds a mantissa that is zero or has bit 63 set, and packs it with the biased exponent
 * `exponent + offset` and the flag `negative`. */
void hood_fpr_pack(uint64_t *z, const hood_b32 *negative, const hood_b32 *exponent, int offset,
                   const hood_b64 *mantissa);

/* Likewise for an arithmetic mantissa that is zero or in [2^126, 2^128). The biased exponent is
 * `first + second + offset`, and one more from 2^127 on. */
void hood_fpr_pack_wide(uint64_t *z, const hood_b32 *negative, const hood_b32 *first,
                        const hood_b32 *second, int offset, const hood_a128 *mantissa);

/* B2A from 64 bits to 128. */
void hood_fpr_widen(hood_a128 *z, const hood_b64 *x);

/* ---- For division and square root, where Qn means n bits after the point. */

/* The precision of an approximate inverse, and of the result before rounding. */
#define HOOD_FPR_INVERSE_BITS 23
#define HOOD_FPR_RESULT_BITS 54

/* z = value << shift, for shift <= 126. */
void hood_fpr_constant(hood_a128 *z, uint64_t value, unsigned shift);

/* z = x / 2^shift, off by less than 3/4. x is signed, |z| < 2^26, and 4 <= shift < 100. */
void hood_fpr_estimate(hood_a128 *z, const hood_a128 *x, unsigned shift);

/* Adds one digit to `result`: remainder * inverse / 2^point, to a multiple of 2^position. */
void hood_fpr_add_digit(hood_a128 *result, const hood_a128 *remainder, const hood_a128 *inverse,
                        unsigned point, unsigned position);

/* From a Q54 result that is off by less than one, and its exact remainder, to a mantissa for
 * hood_fpr_pack_wide. A negative remainder borrows from the result; any other is its sticky bits.
 */
void hood_fpr_join_remainder(hood_a128 *result, const hood_a128 *remainder);

/* ---- For floor, trunc and round. */

typedef struct {
    hood_b64 below; /* the bits of x that lie below the point; if `small`, bits 0 to 61 */
    hood_b32 small; /* the flag |x| < 1 */
} hood_fpr_point;

void hood_fpr_find_point(hood_fpr_point *point, const uint64_t *x);

/* Adds `addend` and bit 0 of `carry` to the bits of x, and clears those below the point. If a small
 * x carries into bit 62, its magnitude becomes one. `carry` is overwritten. */
void hood_fpr_bump_and_clear(uint64_t *z, const uint64_t *x, const hood_fpr_point *point,
                             const hood_b64 *addend, hood_b32 *carry);

#endif
