/* pqm4's crypto_sign functions. */
#include "api.h"

#include "hood_nist.h"
#include "hood_pqm4_boards.h"
#include "hood_source.h"
#include "hood_wipe.h"
#include "randombytes.h"

_Static_assert(CRYPTO_SECRETKEYBYTES == HOOD_SECRET_KEY_BYTES(HOOD_PQM4_DEGREE) &&
                   CRYPTO_PUBLICKEYBYTES == HOOD_PUBLIC_KEY_BYTES(HOOD_PQM4_DEGREE) &&
                   CRYPTO_BYTES == HOOD_MAX_SIGNATURE_BYTES(HOOD_PQM4_DEGREE),
               "api.h and hood.h disagree");

#if HOOD_PQM4_REPLAY
/* The replay source asks for the salt and then the seed, as round 3 does. */
void hood_replay_bytes(uint8_t *out, size_t len)
{
    randombytes(out, len);
}
#endif

/* What the fresh source hashes into the salt, beside hood_entropy's output. The salt does not rely
 * on it, so a failure of randombytes does no harm. */
static const uint8_t *extra_salt(uint8_t extra[HOOD_SALT_BYTES])
{
    return HOOD_PQM4_REPLAY || randombytes(extra, HOOD_SALT_BYTES) != 0 ? NULL : extra;
}

int crypto_sign_keypair(uint8_t *pk, uint8_t *sk)
{
    uint8_t seed[HOOD_NIST_SEED_BYTES];
    const int status = randombytes(seed, sizeof seed) == 0
                           ? hood_nist_keypair(HOOD_PQM4_DEGREE, pk, sk, seed)
                           : -1;

    hood_wipe(seed, sizeof seed);
    return status;
}

int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk)
{
    uint8_t extra[HOOD_SALT_BYTES];

    return hood_nist_sign(HOOD_PQM4_DEGREE, sm, smlen, m, mlen, sk, extra_salt(extra));
}

int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk)
{
    return hood_nist_open(HOOD_PQM4_DEGREE, m, mlen, sm, smlen, pk);
}

int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                          const uint8_t *sk)
{
    uint8_t extra[HOOD_SALT_BYTES];

    return hood_nist_signature(HOOD_PQM4_DEGREE, sig, siglen, m, mlen, sk, extra_salt(extra));
}

int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                       const uint8_t *pk)
{
    return hood_nist_verify(HOOD_PQM4_DEGREE, sig, siglen, m, mlen, pk);
}
