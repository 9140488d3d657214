/* Masked polynomials in the FFT domain, in the reference's slot order. */
#ifndef HOOD_SPECTRUM_H
#define HOOD_SPECTRUM_H

#include "hood_masked_key.h"
#include "hood_slot.h"

/* A view of `count` slots, `stride` apart. Splitting leaves the halves interleaved where the whole
 * was, so that no level of the tree moves its data. */
typedef struct {
    hood_slot *first;
    size_t stride;
    size_t count;
} hood_spectrum;

static inline hood_slot *hood_spectrum_slot(hood_spectrum spectrum, size_t index)
{
    return &spectrum.first[index * spectrum.stride];
}

/* Of a split spectrum: that of the even coefficients (parity 0), or of the odd ones (parity 1). */
static inline hood_spectrum hood_spectrum_half(hood_spectrum split, size_t parity)
{
    return (hood_spectrum){hood_spectrum_slot(split, parity), 2 * split.stride, split.count / 2};
}

/* The transform of one polynomial of the key, into n/2 slots. */
void hood_spectrum_of_key(hood_slot *slots, const hood_masked_key *key, hood_basis_part part);

/* These take at least two slots. `out` may be `in`. */
void hood_spectrum_split(hood_spectrum out, hood_spectrum in);
void hood_spectrum_merge(hood_spectrum spectrum);

/* Twice the split, in place, which saves the halving. */
void hood_spectrum_split_doubled(hood_spectrum spectrum);

/* The same for 2 * odd.count real slots. The even half is real too, and replaces their start. */
void hood_spectrum_split_real_doubled(hood_fpr *real, hood_spectrum odd);

#endif
