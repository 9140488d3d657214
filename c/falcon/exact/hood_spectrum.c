#include "hood_spectrum.h"

#include "hood_wipe.h"

/* (x, y) = (x + y w, x - y w). */
static void butterfly(hood_slot *x, hood_slot *y, hood_complex twiddle)
{
    hood_slot_mul_public(y, y, twiddle);
    hood_slot_add_sub(x, y, x, y);
}

/* The factor of the odd half of pair `index`, times 2^power. */
static hood_complex untwiddle(size_t slots, size_t index, int power)
{
    const hood_complex twiddle = hood_twiddle(slots + index);
    const hood_f64 shift = HOOD_F64_POWER_OF_TWO(power) - HOOD_F64_POWER_OF_TWO(0);

    return (hood_complex){twiddle.re + shift, hood_f64_neg(twiddle.im + shift)};
}

void hood_spectrum_of_key(hood_slot *slots, const hood_masked_key *key, hood_basis_part part)
{
    const size_t count = hood_degree(key->params) / 2;
    hood_b32 coefficient;

    for (size_t i = 0; i < count; i++) {
        hood_masked_key_coefficient(&coefficient, key, part, i);
        hood_fpr_from_i32(slots[i].re, &coefficient);
        hood_masked_key_coefficient(&coefficient, key, part, count + i);
        hood_fpr_from_i32(slots[i].im, &coefficient);
    }
    hood_wipe(&coefficient, sizeof coefficient);

    for (size_t blocks = 1, gap = count / 2; gap > 0; blocks *= 2, gap /= 2) {
        for (size_t block = 0; block < blocks; block++) {
            const hood_complex twiddle = hood_twiddle(2 * blocks + block);
            hood_slot *x = &slots[2 * gap * block];

            for (size_t i = 0; i < gap; i++) {
                butterfly(&x[i], &x[gap + i], twiddle);
            }
        }
    }
}

/* Halves the odd half through its twiddle if power is -1. The even half is left to the caller. */
static void split_pairs(hood_spectrum out, hood_spectrum in, int power)
{
    for (size_t i = 0; i < in.count; i += 2) {
        hood_slot *odd = hood_spectrum_slot(out, i + 1);

        hood_slot_add_sub(hood_spectrum_slot(out, i), odd, hood_spectrum_slot(in, i),
                          hood_spectrum_slot(in, i + 1));
        hood_slot_mul_public(odd, odd, untwiddle(in.count, i / 2, power));
    }
}

void hood_spectrum_split(hood_spectrum out, hood_spectrum in)
{
    split_pairs(out, in, -1);
    for (size_t i = 0; i < out.count; i += 2) {
        hood_slot *even = hood_spectrum_slot(out, i);

        hood_fpr_scale(even->re, even->re, -1);
        hood_fpr_scale(even->im, even->im, -1);
    }
}

void hood_spectrum_split_doubled(hood_spectrum spectrum)
{
    split_pairs(spectrum, spectrum, 0);
}

void hood_spectrum_split_real_doubled(hood_fpr *real, hood_spectrum odd)
{
    for (size_t i = 0; i < odd.count; i++) {
        const hood_complex factor = untwiddle(2 * odd.count, i, 0);
        hood_slot *slot = hood_spectrum_slot(odd, i);

        hood_fpr_add_sub(real[i], slot->re, real[2 * i], real[2 * i + 1]);
        hood_fpr_mul_public(slot->im, slot->re, factor.im);
        hood_fpr_mul_public(slot->re, slot->re, factor.re);
    }
}

void hood_spectrum_merge(hood_spectrum spectrum)
{
    for (size_t i = 0; i < spectrum.count; i += 2) {
        butterfly(hood_spectrum_slot(spectrum, i), hood_spectrum_slot(spectrum, i + 1),
                  hood_twiddle(spectrum.count + i / 2));
    }
}
