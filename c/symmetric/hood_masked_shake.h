/* SHAKE256 (FIPS 202) under Boolean masking, in whole lanes: eight bytes, little-endian.
 * Use a state in this order: init, absorb, finish, squeeze, hood_wipe. */
#ifndef HOOD_MASKED_SHAKE_H
#define HOOD_MASKED_SHAKE_H

#include "hood_gadgets.h"

#define HOOD_KECCAK_LANES 25

typedef struct {
    hood_b64 lanes[HOOD_KECCAK_LANES];
    size_t position; /* public: the next lane of the block */
} hood_masked_shake;

void hood_masked_shake_init(hood_masked_shake *state);
void hood_masked_shake_absorb(hood_masked_shake *state, const hood_b64 *in, size_t count);
void hood_masked_shake_finish(hood_masked_shake *state);
void hood_masked_shake_squeeze(hood_masked_shake *state, hood_b64 *out, size_t count);

/* Keccak-f[1600]. Lane (x, y) is at index x + 5y. A composition of PINI gadgets. */
void hood_masked_keccak(hood_b64 lanes[HOOD_KECCAK_LANES]);

#endif
