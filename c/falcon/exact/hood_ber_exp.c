/* Algorithms 13 and 14 of the Falcon specification. Masked as hood_sampler.c says: the bits that
 * are cut from a binary64 here go only into PINI gadgets. */
#include "hood_ber_exp.h"

#include "hood_fpr_ops.h"
#include "hood_horner.h"
#include "hood_wipe.h"

#define LN2 0x3FE62E42FEFA39EF
#define INVERSE_LN2 0x3FF71547652B82FE

/* Positions in the high word of a binary64. */
#define EXPONENT_AT 20
#define FRACTION_MASK 0x000FFFFF

void hood_exp_operand(hood_a128 *z, const hood_b64 *x)
{
    struct {
        hood_b128 wide;
        hood_b64 fixed, zero;
        hood_b32 exponent, near, shifted;
    } t;

    hood_b64_high(&t.exponent, x);
    hood_b32_shr(&t.exponent, &t.exponent, EXPONENT_AT);
    /* Bits 6 to 9 of the exponent are all set unless x is below 2^-63. */
    hood_b32_shr(&t.shifted, &t.exponent, 2);
    hood_b32_and(&t.near, &t.exponent, &t.shifted);
    hood_b32_shr(&t.shifted, &t.near, 1);
    hood_b32_and(&t.near, &t.near, &t.shifted);
    hood_b32_spread(&t.near, &t.near, 6);

    /* The mantissa, led by bit 63, moves down by 1023 - exponent. */
    hood_b64_shl(&t.fixed, x, 12);
    hood_b64_xor_public(&t.fixed, &t.fixed, 1);
    hood_b64_ror(&t.fixed, &t.fixed, 1);
    hood_b32_not(&t.exponent, &t.exponent);
    hood_b64_shr_secret(&t.fixed, &t.fixed, &t.exponent);
    hood_b64_shl(&t.fixed, &t.fixed, 1);

    hood_b64_set(&t.zero, 0);
    hood_b64_select(&t.fixed, &t.near, &t.fixed, &t.zero);
    hood_b128_join(&t.wide, &t.fixed, &t.zero);
    hood_a128_from_b128(z, &t.wide);
    hood_wipe(&t, sizeof t);
}

void hood_approx_exp(hood_a64 *z, const hood_a128 *x, const hood_a128 *scale)
{
    /* Zhao, Steinfeld and Sakzad's polynomial (FACCT), as the Falcon specification scales it. */
    static const uint64_t coefficients[HOOD_HORNER_TERMS] = {
        0x00000004741183A3, 0x00000036548CFC06, 0x0000024FDCBF140A, 0x0000171D939DE045,
        0x0000D00CF58F6F84, 0x000680681CF796E3, 0x002D82D8305B0FEA, 0x011111110E066FD0,
        0x0555555555070F00, 0x155555555581FF00, 0x400000000002B400, 0x7FFFFFFFFFFF4800,
        0x8000000000000000};

    hood_horner(z, x, scale, coefficients);
}

/* The low six bits of `amount` become min(s, 63), for an integer s in [0, 127] as a binary64.
 *
 * The exponent's low three bits are k = log2(s) - 1 mod 8. Shifted up by k, the mantissa has s at
 * bit 19, except that s = 1 lands on bit 27. */
static void shift_amount(hood_b32 *amount, const hood_b64 *s)
{
    struct {
        hood_b32 high, flag, other;
    } t;

    hood_b64_high(&t.high, s);
    hood_b32_shr(&t.other, &t.high, 1);
    hood_b32_xor(&t.other, &t.other, &t.high); /* the exponent's top two bits differ unless s = 0 */
    hood_b32_shr(&t.other, &t.other, 29 - EXPONENT_AT);
    hood_b32_and_public(&t.other, &t.other, 1U << EXPONENT_AT);
    hood_b32_and_public(amount, &t.high, FRACTION_MASK);
    hood_b32_xor(amount, amount, &t.other);
    for (unsigned bit = 0; bit < 3; bit++) {
        hood_b32_spread(&t.flag, &t.high, EXPONENT_AT + bit);
        hood_b32_shl(&t.other, amount, 1U << bit);
        hood_b32_select(amount, &t.flag, &t.other, amount);
    }
    hood_b32_shr(&t.other, amount, 27);
    hood_b32_shr(amount, amount, 19);
    hood_b32_xor(amount, amount, &t.other);
    hood_b32_spread(&t.flag, amount, 6);
    hood_b32_or(amount, amount, &t.flag);
    hood_wipe(&t, sizeof t);
}

/* x = s ln 2 + r. Both constants are rounded down, and for no s in range is r negative. */
void hood_ber_exp_threshold(hood_b64 *threshold, const hood_b64 *x, const hood_a128 *scale)
{
    struct {
        hood_a128 operand;
        hood_a64 power;
        hood_b64 s, r;
        hood_b32 amount;
    } t;

    hood_fpr_mul_public(t.s.xor_share, x->xor_share, INVERSE_LN2);
    hood_fpr_trunc(t.s.xor_share, t.s.xor_share);
    hood_fpr_mul_public(t.r.xor_share, t.s.xor_share, LN2);
    hood_fpr_sub(t.r.xor_share, x->xor_share, t.r.xor_share);
    hood_exp_operand(&t.operand, &t.r);
    hood_approx_exp(&t.power, &t.operand, scale);
    hood_a64_add(&t.power, &t.power, &t.power);
    hood_a64_add_public(&t.power, &t.power, UINT64_MAX);
    hood_b64_from_a64(threshold, &t.power);
    shift_amount(&t.amount, &t.s);
    hood_b64_shr_secret(threshold, threshold, &t.amount);
    hood_wipe(&t, sizeof t);
}

bool hood_ber_exp(hood_source *source, const hood_b64 *x, const hood_a128 *scale)
{
    hood_b64 threshold;

    hood_ber_exp_threshold(&threshold, x, scale);
    bool accepted = hood_source_accept(source, &threshold);
    hood_b64_set(&threshold, 0);
    return accepted;
}
