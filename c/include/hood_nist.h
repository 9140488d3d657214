/* NIST's crypto_sign operations over Hood, with the degree (512 or 1024) as an argument. The
 * PQClean shim and the pqm4 folders are thin wrappers of these. Prefer hood.h in new code: here the
 * secret key is plain, and each signature decodes it in the clear before it is split.
 *
 * They call hood_init when that is needed, and keep the masked key and the workspace on the stack.
 * They return 0, or -1 with no output written. Any output may overlap the message. */
#ifndef HOOD_NIST_H
#define HOOD_NIST_H

#include "hood.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Enough stack for any of them. */
#define HOOD_NIST_STACK_BYTES(degree) \
    (HOOD_KEY_BYTES(degree) + HOOD_SIGN_WORKSPACE_BYTES(degree) + \
     HOOD_MAX_SIGNATURE_BYTES(degree) + HOOD_STACK_BYTES + 768u)

#define HOOD_NIST_SEED_BYTES 48

/* seed: HOOD_NIST_SEED_BYTES that determine the key, or null to draw them from hood_entropy. */
int hood_nist_keypair(unsigned degree, uint8_t *public_key, uint8_t *secret_key,
                      const uint8_t *seed);

/* A detached, compressed signature of up to HOOD_MAX_SIGNATURE_BYTES.
 * extra: null, or HOOD_SALT_BYTES to hash into the salt. They cannot make it repeat. */
int hood_nist_signature(unsigned degree, uint8_t *signature, size_t *length, const uint8_t *message,
                        size_t message_length, const uint8_t *secret_key, const uint8_t *extra);

int hood_nist_verify(unsigned degree, const uint8_t *signature, size_t length,
                     const uint8_t *message, size_t message_length, const uint8_t *public_key);

/* A signed message, which is up to HOOD_MAX_SIGNATURE_BYTES longer than the message. */
int hood_nist_sign(unsigned degree, uint8_t *signed_message, size_t *length, const uint8_t *message,
                   size_t message_length, const uint8_t *secret_key, const uint8_t *extra);

int hood_nist_open(unsigned degree, uint8_t *message, size_t *message_length,
                   const uint8_t *signed_message, size_t length, const uint8_t *public_key);

#ifdef __cplusplus
}
#endif

#endif
