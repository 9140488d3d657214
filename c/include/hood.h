/* Hood: masked round-3 Falcon (not FN-DSA) for the Cortex-M4. docs/api.md is the manual.
 *
 * Functions return HOOD_OK or a negative HOOD_ERR_*, and leave their outputs unwritten on an error.
 * There is no heap and no use of the FPU. Verification is reentrant. Everything else shares one
 * mask generator, so one thread at a time may be inside Hood. A degree is 512 or 1024. */
#ifndef HOOD_H
#define HOOD_H

#include <stddef.h>
#include <stdint.h>

#include "hood_config.h"
#include "hood_engine_sizes.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HOOD_OK = 0,
    HOOD_ERR_ENTROPY = -1,   /* hood_entropy failed or is stuck; sticks until hood_init succeeds */
    HOOD_ERR_NO_INIT = -2,   /* hood_init has not been called */
    HOOD_ERR_ARGUMENT = -3,  /* a null pointer, misaligned memory, or an unknown degree or format */
    HOOD_ERR_TOO_SMALL = -4, /* an output buffer, the key's memory or the workspace is too small */
    HOOD_ERR_SECRET_KEY = -5,  /* not a Falcon secret key: length, header, range, or fG - gF != q */
    HOOD_ERR_KEY_RANGE = -6,   /* the fast engine cannot hold this key; the hood_key is now empty */
    HOOD_ERR_CORRUPT = -7,     /* a masked or saved key is empty or fails its integrity check */
    HOOD_ERR_VERSION = -8,     /* a key saved in a later format */
    HOOD_ERR_STREAM = -9,      /* the signer was not begun, is finished, or was displaced */
    HOOD_ERR_FAULT = -10,      /* signing went wrong, and nothing was released */
    HOOD_ERR_PUBLIC_KEY = -11, /* not a Falcon public key */
    HOOD_ERR_SIGNATURE = -12,  /* the signature is not valid */
};

/* A constant one-line description of an error code. */
const char *hood_error_text(int error);

/* ---- Sizes in bytes. Keys and signatures have PQClean's encodings. */

#define HOOD_SECRET_KEY_BYTES(degree) ((degree) == 512 ? 1281u : 2305u)
#define HOOD_PUBLIC_KEY_BYTES(degree) (1u + 7u * (degree) / 4u)
#define HOOD_PADDED_SIGNATURE_BYTES(degree) ((degree) == 512 ? 666u : 1280u)
/* The longest compressed signature. Most are a little shorter than a padded one. */
#define HOOD_MAX_SIGNATURE_BYTES(degree) ((degree) == 512 ? 752u : 1462u)
#define HOOD_SALT_BYTES 40

#define HOOD_SAVED_KEY_BYTES(degree) (12u + 7u * (degree) / 4u + HOOD_SHARES * (4u * (degree) + 4u))
#define HOOD_KEY_BYTES(degree) \
    ((HOOD_SAVED_KEY_BYTES(degree) + 7u) / 8u * 8u + HOOD_ENGINE_KEY_BYTES(degree))

/* A workspace for every function. One that only imports, loads and signs may be smaller, and so may
 * one for hood_keypair alone. */
#define HOOD_WORKSPACE_BYTES(degree) \
    (HOOD_SIGN_WORKSPACE_BYTES(degree) > 60u * (degree) ? HOOD_SIGN_WORKSPACE_BYTES(degree) \
                                                        : 60u * (degree))
#define HOOD_SIGN_WORKSPACE_BYTES(degree) (2u * (degree) + HOOD_ENGINE_WORKSPACE_BYTES(degree))
#define HOOD_KEYPAIR_WORKSPACE_BYTES(degree) (50u * (degree) + 256u)

/* The stack that a call needs, and erases afterwards. Verification takes 8 bytes a coefficient. */
#ifdef __OPTIMIZE__
#define HOOD_STACK_BYTES HOOD_ENGINE_STACK_BYTES
#else
#define HOOD_STACK_BYTES (HOOD_ENGINE_STACK_BYTES + 2048u)
#endif

/* ---- Randomness. */

/* Supplied by the application: true random bytes. Returns 0, or non-zero on failure. */
int hood_entropy(void *out, size_t len);

/* Seeds the mask generator from hood_entropy. Call it before anything but verification. */
int hood_init(void);

/* ---- Memory. Both kinds are the caller's, and aligned to 8 bytes. */

/* A masked key: at least HOOD_KEY_BYTES(degree) of RAM, rewritten at every use. */
typedef struct {
    void *memory;
    size_t size;
} hood_key;

/* Scratch of a size given above, zeroed before a call returns.
 * `progress` may be null. Otherwise it runs at least every 10 ms at 168 MHz, with an estimate from
 * 0 to 100 that starts again on a retry. It must not call Hood. */
typedef struct {
    void *memory;
    size_t size;
    void (*progress)(void *context, unsigned percent);
    void *context;
} hood_workspace;

/* ---- Keys. Import and generation handle the plain key, and are NOT masked. */

/* Checks an encoded secret key and splits it into shares. Its header gives the degree. */
int hood_key_import(hood_key *key, const uint8_t *secret_key, size_t length,
                    const hood_workspace *workspace);

/* Makes a new key and splits it. No plain copy remains. */
int hood_key_generate(hood_key *key, unsigned degree, const hood_workspace *workspace);

/* Makes a new key pair in the plain encodings, for a key that has to leave the device. */
int hood_keypair(uint8_t *public_key, uint8_t *secret_key, unsigned degree,
                 const hood_workspace *workspace);

/* The key's degree, or a negative error. */
int hood_key_degree(const hood_key *key);

/* Here and below, *length is the buffer's size on entry, and the bytes written on success. */
int hood_key_public(uint8_t *public_key, size_t *length, hood_key *key);

/* Writes fresh shares, never joined. They are not encrypted: keep them as secret as the key. */
int hood_key_save(uint8_t *saved, size_t *length, hood_key *key);

/* Takes a key saved by either engine, with any number of shares. `saved` may be key->memory. */
int hood_key_load(hood_key *key, const uint8_t *saved, size_t length,
                  const hood_workspace *workspace);

void hood_key_wipe(hood_key *key);

/* ---- Signing. The salt and all randomness are drawn inside. */

typedef enum { HOOD_COMPRESSED, HOOD_PADDED } hood_format;

/* Writes a detached signature, after verifying it. The buffer must hold HOOD_MAX_SIGNATURE_BYTES,
 * or HOOD_PADDED_SIGNATURE_BYTES for that format. It may overlap the message. */
int hood_sign(uint8_t *signature, size_t *length, hood_format format, const void *message,
              size_t message_length, hood_key *key, const hood_workspace *workspace);

/* The same for a message in pieces. A signer gives one signature at most, even if it is copied.
 * Beginning one more than HOOD_MAX_SIGNERS at once displaces the oldest. */
#define HOOD_MAX_SIGNERS 4
typedef struct {
    uint64_t hash[26];
    uint8_t salt[HOOD_SALT_BYTES];
} hood_signer;

int hood_sign_begin(hood_signer *signer);
int hood_sign_update(hood_signer *signer, const void *piece, size_t length);
int hood_sign_finish(uint8_t *signature, size_t *length, hood_format format, hood_signer *signer,
                     hood_key *key, const hood_workspace *workspace);

/* ---- Verification, of either format. It links alone, and needs no hood_init. */

int hood_verify(const uint8_t *signature, size_t length, const void *message, size_t message_length,
                const uint8_t *public_key, size_t public_key_length);

/* The same for a message in pieces. Give begin and finish the same signature. */
typedef struct {
    uint64_t hash[26];
} hood_verifier;

int hood_verify_begin(hood_verifier *verifier, const uint8_t *signature, size_t length);
int hood_verify_update(hood_verifier *verifier, const void *piece, size_t length);
int hood_verify_finish(hood_verifier *verifier, const uint8_t *signature, size_t length,
                       const uint8_t *public_key, size_t public_key_length);

#ifdef __cplusplus
}
#endif

#endif
