/* What an engine does for the signer. The build picks one.
 *
 * `workspace` is HOOD_ENGINE_WORKSPACE_BYTES, aligned to 8; the caller wipes it. That size must be
 * at least 8 HOOD_SHARES + 8 bytes a coefficient, which the last steps of signing use. */
#ifndef HOOD_ENGINE_H
#define HOOD_ENGINE_H

#include <stdbool.h>

#include "hood_masked_key.h"
#include "hood_source.h"

/* Derives key->engine from the key's planes, under masking. HOOD_OK or HOOD_ERR_KEY_RANGE. */
int hood_engine_prepare(const hood_masked_key *key, void *workspace);

/* In the clear: whether hood_engine_prepare will take this newly generated key. `scratch` is key
 * generation's, and is left zeroed. */
bool hood_engine_holds(const hood_params *params, const uint8_t *secret_key, void *scratch);

/* Refreshes key->engine and samples once for the hashed point, whose coefficients are below q.
 *
 * *is_short tells whether the squared norm is within the bound. If it is, the workspace starts with
 * u1 and then u0, such that s2 = u0 f + u1 F modulo 2^16. Each is HOOD_SHARES planes of n
 * arithmetic shares (uint16_t), uniformly masked. Reports progress from 0 to 98. */
int hood_engine_attempt(bool *is_short, const hood_masked_key *key, const uint16_t *point,
                        hood_source *source, void *workspace);

#endif
