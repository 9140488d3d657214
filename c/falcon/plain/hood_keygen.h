/* Falcon key generation, in the clear: constant-time, but not masked. */
#ifndef HOOD_KEYGEN_H
#define HOOD_KEYGEN_H

#include <stdbool.h>
#include <stdint.h>

#include "hood_params.h"

#define HOOD_KEYGEN_SEED_BYTES 48
#define HOOD_KEYGEN_SCRATCH_BYTES(logn) ((50U << (logn)) + 256)

/* Writes the encoded keys that round 3's reference makes from this seed. The time reveals how
 * candidates were rejected, and nothing about the one that is kept.
 * False, with nothing written, if 4,096 candidates in a row fail, which takes a fault.
 * scratch overlaps nothing else, and is wiped. The caller wipes the seed and the dead stack. */
bool hood_keygen(const hood_params *params, uint8_t *secret_key, uint8_t *public_key,
                 const uint8_t seed[HOOD_KEYGEN_SEED_BYTES], uint64_t *scratch);

#endif
