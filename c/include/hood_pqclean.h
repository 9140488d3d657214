/* PQClean's falcon-512 and falcon-1024, signed by Hood. Compile src/hood_pqclean.c in place of
 * PQClean's sources, link libhood.a, and supply hood_entropy; randombytes is never called. A
 * program may keep PQClean's api.h, or include this instead. hood_nist.h has the stack needed, and
 * the caveats. */
#ifndef HOOD_PQCLEAN_H
#define HOOD_PQCLEAN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PQCLEAN_FALCON512_CLEAN_CRYPTO_ALGNAME "Falcon-512"
#define PQCLEAN_FALCON512_CLEAN_CRYPTO_SECRETKEYBYTES 1281
#define PQCLEAN_FALCON512_CLEAN_CRYPTO_PUBLICKEYBYTES 897
#define PQCLEAN_FALCON512_CLEAN_CRYPTO_BYTES 752

#define PQCLEAN_FALCON1024_CLEAN_CRYPTO_ALGNAME "Falcon-1024"
#define PQCLEAN_FALCON1024_CLEAN_CRYPTO_SECRETKEYBYTES 2305
#define PQCLEAN_FALCON1024_CLEAN_CRYPTO_PUBLICKEYBYTES 1793
#define PQCLEAN_FALCON1024_CLEAN_CRYPTO_BYTES 1462

int PQCLEAN_FALCON512_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk);
int PQCLEAN_FALCON512_CLEAN_crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m,
                                                  size_t mlen, const uint8_t *sk);
int PQCLEAN_FALCON512_CLEAN_crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                               size_t mlen, const uint8_t *pk);
int PQCLEAN_FALCON512_CLEAN_crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                                        const uint8_t *sk);
int PQCLEAN_FALCON512_CLEAN_crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm,
                                             size_t smlen, const uint8_t *pk);

int PQCLEAN_FALCON1024_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk);
int PQCLEAN_FALCON1024_CLEAN_crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m,
                                                   size_t mlen, const uint8_t *sk);
int PQCLEAN_FALCON1024_CLEAN_crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                                size_t mlen, const uint8_t *pk);
int PQCLEAN_FALCON1024_CLEAN_crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                                         const uint8_t *sk);
int PQCLEAN_FALCON1024_CLEAN_crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm,
                                              size_t smlen, const uint8_t *pk);

#ifdef __cplusplus
}
#endif

#endif
