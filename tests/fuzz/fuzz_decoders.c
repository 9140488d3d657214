/* libFuzzer's target for the decoders of secret keys, saved keys, public keys and signatures.
 * The first byte picks one. Besides the sanitizers, what a decoder accepts must encode back to the
 * same bytes, and a key that is accepted must be usable. */
#include <stdlib.h>
#include <string.h>

#include "hood.h"
#include "hood_codec.h"

#define MAX_DEGREE 1024

static uint64_t key_memory[HOOD_KEY_BYTES(MAX_DEGREE) / 8];
static uint64_t workspace_memory[HOOD_SIGN_WORKSPACE_BYTES(MAX_DEGREE) / 8];
static hood_key key = {key_memory, sizeof key_memory};
static const hood_workspace workspace = {workspace_memory, sizeof workspace_memory, NULL, NULL};
static uint8_t again[HOOD_SAVED_KEY_BYTES(MAX_DEGREE)];

static void require(int condition)
{
    if (!condition) {
        abort();
    }
}

static void key_survives_saving(void)
{
    size_t length = sizeof again;

    require(hood_key_save(again, &length, &key) == HOOD_OK);
    require(hood_key_load(&key, again, length, &workspace) == HOOD_OK);
}

static void secret_key(const hood_params *params, const uint8_t *data, size_t size)
{
    int8_t basis[3 * MAX_DEGREE];

    if (hood_decode_secret_key(params, basis, data, size)) {
        hood_encode_secret_key(params, again, basis);
        require(memcmp(again, data, size) == 0);
    }
    if (hood_key_import(&key, data, size, &workspace) == HOOD_OK) {
        key_survives_saving();
    }
}

static void saved_key(const uint8_t *data, size_t size)
{
    if (hood_key_load(&key, data, size, &workspace) == HOOD_OK) {
        key_survives_saving();
    }
}

/* A public key, then a signature. */
static void signature(const hood_params *params, const uint8_t *data, size_t size)
{
    const size_t whole_key = HOOD_PUBLIC_KEY_BYTES(hood_degree(params));
    const size_t key_size = size < whole_key ? size : whole_key;
    const size_t body_at = key_size + 1 + HOOD_SALT_BYTES;
    uint16_t h[MAX_DEGREE];
    int16_t s2[MAX_DEGREE];

    hood_verify(data + key_size, size - key_size, "", 0, data, key_size);
    if (hood_decode_public_key(params, h, data, key_size)) {
        hood_encode_public_key(params, again, h);
        require(memcmp(again, data, key_size) == 0);
    }
    if (size > body_at && hood_decode_body(params, s2, data + body_at, size - body_at)) {
        memset(again, 0, sizeof again);
        const size_t length = hood_encode_body(params, again, size - body_at, s2);

        require(length == size - body_at || size - key_size == params->padded_bytes);
        require(memcmp(again, data + body_at, size - body_at) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    const hood_params *params = hood_params_for(9 + (data[0] & 1));

    require(hood_init() == HOOD_OK);
    switch (data[0] >> 1 & 3) {
    case 0:
        secret_key(params, data + 1, size - 1);
        break;
    case 1:
        saved_key(data + 1, size - 1);
        break;
    default:
        signature(params, data + 1, size - 1);
    }
    return 0;
}
