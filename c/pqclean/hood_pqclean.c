#include "hood_pqclean.h"

#include "hood_nist.h"

int PQCLEAN_FALCON512_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk)
{
    return hood_nist_keypair(512, pk, sk, NULL);
}

int PQCLEAN_FALCON512_CLEAN_crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m,
                                                  size_t mlen, const uint8_t *sk)
{
    return hood_nist_signature(512, sig, siglen, m, mlen, sk, NULL);
}

int PQCLEAN_FALCON512_CLEAN_crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                               size_t mlen, const uint8_t *pk)
{
    return hood_nist_verify(512, sig, siglen, m, mlen, pk);
}

int PQCLEAN_FALCON512_CLEAN_crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                                        const uint8_t *sk)
{
    return hood_nist_sign(512, sm, smlen, m, mlen, sk, NULL);
}

int PQCLEAN_FALCON512_CLEAN_crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm,
                                             size_t smlen, const uint8_t *pk)
{
    return hood_nist_open(512, m, mlen, sm, smlen, pk);
}

int PQCLEAN_FALCON1024_CLEAN_crypto_sign_keypair(uint8_t *pk, uint8_t *sk)
{
    return hood_nist_keypair(1024, pk, sk, NULL);
}

int PQCLEAN_FALCON1024_CLEAN_crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m,
                                                   size_t mlen, const uint8_t *sk)
{
    return hood_nist_signature(1024, sig, siglen, m, mlen, sk, NULL);
}

int PQCLEAN_FALCON1024_CLEAN_crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                                size_t mlen, const uint8_t *pk)
{
    return hood_nist_verify(1024, sig, siglen, m, mlen, pk);
}

int PQCLEAN_FALCON1024_CLEAN_crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                                         const uint8_t *sk)
{
    return hood_nist_sign(1024, sm, smlen, m, mlen, sk, NULL);
}

int PQCLEAN_FALCON1024_CLEAN_crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm,
                                              size_t smlen, const uint8_t *pk)
{
    return hood_nist_open(1024, m, mlen, sm, smlen, pk);
}
