/* Algorithm 15 of the Falcon specification, with the reference's order of operations.
 *
 * Security: a composition of PINI gadgets. Fused binary64 at two shares also needs uniform masks:
 * its operands here are its own results, the caller's, or freshly masked constants and lookups. */
#include "hood_sampler.h"

#include "hood_ber_exp.h"
#include "hood_fpr_ops.h"
#include "hood_lookup.h"
#include "hood_wipe.h"

/* 1.5 * 2^52. Adding it to an integer leaves the two's complement in the low word. */
#define INTEGER_BIAS 0x4338000000000000

/* 0 to 19 as binary64, then the sign bit. */
static const uint64_t small_integers[HOOD_LOOKUP_ROWS] = {
    0x0000000000000000, 0x3FF0000000000000, 0x4000000000000000, 0x4008000000000000,
    0x4010000000000000, 0x4014000000000000, 0x4018000000000000, 0x401C000000000000,
    0x4020000000000000, 0x4022000000000000, 0x4024000000000000, 0x4026000000000000,
    0x4028000000000000, 0x402A000000000000, 0x402C000000000000, 0x402E000000000000,
    0x4030000000000000, 0x4031000000000000, 0x4032000000000000, 0x4033000000000000,
    0x8000000000000000};

/* z0^2 times the binary64 for 1 / (2 * 1.8205^2), rounded. */
static const uint64_t base_energies[HOOD_LOOKUP_ROWS] = {
    0x0000000000000000, 0x3FC34F8BC183BBC2, 0x3FE34F8BC183BBC2, 0x3FF5B97D39B4333A,
    0x40034F8BC183BBC2, 0x400E2C4A5E5DD55F, 0x4015B97D39B4333A, 0x401D91CE0051B781,
    0x40234F8BC183BBC2, 0x402870ACE0EAB9A2, 0x402E2C4A5E5DD55F, 0x403241321CEE877D,
    0x4035B97D39B4333A, 0x40397F06857FEDE6, 0x403D91CE0051B781, 0x4040F8E9D514C806,
    0x40434F8BC183BBC2, 0x4045CCCCC575B6F6, 0x404870ACE0EAB9A2};

void hood_sampler_prepare(hood_sampler_leaf *leaf, const hood_b64 *inverse_sigma,
                          uint64_t sigma_min)
{
    hood_b64 ratio;

    hood_fpr_mul(leaf->weight.xor_share, inverse_sigma->xor_share, inverse_sigma->xor_share);
    hood_fpr_scale(leaf->weight.xor_share, leaf->weight.xor_share, -1);
    hood_fpr_mul_public(ratio.xor_share, inverse_sigma->xor_share, sigma_min);
    hood_exp_operand(&leaf->scale, &ratio);
    hood_b64_set(&ratio, 0);
}

/* -z: that is z0, or -(z0 + 1) if b is set. Moving up one row adds the 1, and takes b to the row
 * of the sign bit. */
static void negated_proposal(hood_b64 *minus_z, const hood_candidate *candidate)
{
    struct {
        hood_b32 b, rows;
    } t;

    hood_b32_spread(&t.b, &candidate->one_hot, HOOD_BASE_SIGN_BIT);
    hood_b32_shl(&t.rows, &candidate->one_hot, 1);
    hood_b32_select(&t.rows, &t.b, &t.rows, &candidate->one_hot);
    hood_b64_lookup(minus_z, &t.rows, small_integers);
    hood_wipe(&t, sizeof t);
}

int hood_sampler_z(hood_sample *sample, const hood_sampler_leaf *leaf, const hood_b64 *mu,
                   hood_source *source)
{
    struct {
        hood_b64 floor, fraction, minus_z, x;
        hood_candidate candidate;
    } t;
    uint64_t *energy = sample->energy.xor_share;
    bool accepted = false;

    hood_fpr_floor(t.floor.xor_share, mu->xor_share);
    hood_fpr_sub(t.fraction.xor_share, mu->xor_share, t.floor.xor_share);
    for (unsigned tries = 0; !accepted && tries < HOOD_SAMPLER_MAX_TRIES; tries++) {
        hood_source_candidate(source, &t.candidate);
        negated_proposal(&t.minus_z, &t.candidate);
        hood_fpr_add(energy, t.fraction.xor_share, t.minus_z.xor_share);
        hood_fpr_mul(energy, energy, energy);
        hood_fpr_mul(energy, energy, leaf->weight.xor_share);
        hood_b64_lookup(&t.x, &t.candidate.one_hot, base_energies);
        hood_fpr_sub(t.x.xor_share, energy, t.x.xor_share);
        accepted = hood_ber_exp(source, &t.x, &leaf->scale);
    }
    hood_fpr_sub(sample->value.xor_share, t.floor.xor_share, t.minus_z.xor_share);
    hood_fpr_from_public(t.x.xor_share, INTEGER_BIAS);
    hood_fpr_add(t.x.xor_share, t.x.xor_share, sample->value.xor_share);
    hood_b64_low(&sample->integer, &t.x);
    hood_wipe(&t, sizeof t);
    return accepted ? HOOD_OK : HOOD_ERR_FAULT;
}
