/* Slips of the kind that the signer's tests must catch. The linker's --wrap puts one in place. */
#include "hood_masked_key.h"
#include "hood_rand.h"
#include "hood_source.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#if defined(PLANT_GLUE)
void __real_hood_masked_key_coefficient(hood_b32 *out, const hood_masked_key *key,
                                        hood_basis_part part, size_t index);

/* A struct assignment puts the shares of a key coefficient on the bus, back to back. */
void __wrap_hood_masked_key_coefficient(hood_b32 *out, const hood_masked_key *key,
                                        hood_basis_part part, size_t index)
{
    hood_b32 coefficient;

    __real_hood_masked_key_coefficient(&coefficient, key, part, index);
    *out = coefficient;
}
#elif defined(PLANT_SAMPLER)
#include "hood_shares.h"
void __real_hood_source_candidate(hood_source *source, hood_candidate *candidate);

/* Unmasks the candidate's sign with Hood's own gadgets. The key plays no part in it. */
void __wrap_hood_source_candidate(hood_source *source, hood_candidate *candidate)
{
    hood_b32 sign;

    __real_hood_source_candidate(source, candidate);
    hood_b32_and_public(&sign, &candidate->one_hot, 1u << HOOD_BASE_SIGN_BIT);
    hood_shares_collapse(sign.xor_share, &sign);
    hood_b32_set(&sign, 0);
}
#else
void __real_hood_source_attempt(hood_source *source);

void __wrap_hood_source_attempt(hood_source *source)
{
    __real_hood_source_attempt(source);
#if defined(PLANT_REWOUND_POOL)
    hood_rand(4);
    hood_rand_pool.unused_bytes += 4;
#elif defined(PLANT_SHORT_DRAW)
    hood_b32 masks;

    hood_rand_refill();
    hood_b32_copy(&masks, (const hood_b32 *)(hood_rand(1) - 1));
#elif defined(PLANT_REWOUND_GENERATOR)
    hood_rand_generator.nonce[0]--;
#endif
}
#endif

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
