/* Falcon's encodings of keys and signatures. Decoders are strict: a value has one encoding per
 * format, and anything else is refused. After a refusal their output is garbage. */
#ifndef HOOD_CODEC_H
#define HOOD_CODEC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "hood_params.h"

/* Header bytes are these plus logn. */
#define HOOD_HEADER_PUBLIC_KEY 0x00
#define HOOD_HEADER_SIGNED_MESSAGE 0x20
#define HOOD_HEADER_SIGNATURE 0x30
#define HOOD_HEADER_SECRET_KEY 0x50

size_t hood_public_key_bytes(const hood_params *params);
size_t hood_secret_key_bytes(const hood_params *params);

/* h: n values in [0, q). The encoding has its header. */
void hood_encode_public_key(const hood_params *params, uint8_t *out, const uint16_t *h);
bool hood_decode_public_key(const hood_params *params, uint16_t *h, const uint8_t *in,
                            size_t length);

/* basis: f, g and F, n coefficients each. The encoding has its header. The encoder takes the
 * ranges on trust. Constant-time, apart from the header and the length. */
void hood_encode_secret_key(const hood_params *params, uint8_t *out, const int8_t *basis);
bool hood_decode_secret_key(const hood_params *params, int8_t *basis, const uint8_t *in,
                            size_t length);

/* The body of a signature: what follows the header and the salt. A coefficient c takes
 * 9 + |c| / 128 bits. The timing depends on s2, which must be public by now.
 * Returns the length; or 0, having written nothing, if it exceeds capacity or a coefficient is
 * beyond +-2047. For the padded format, the caller appends zeros. */
size_t hood_encode_body(const hood_params *params, uint8_t *out, size_t capacity,
                        const int16_t *s2);

/* Takes a body of either format: exactly as long as it needs, or zero-padded to the padded size. */
bool hood_decode_body(const hood_params *params, int16_t *s2, const uint8_t *in, size_t length);

#endif
