#include "hood_fast_sampler.h"

#include "hood_a64_sign.h"

#define MAX_CANDIDATES 128 /* 57% are accepted, so all fail with probability below 2^-150 */
#define DISTANCE_SHIFT 7

void hood_fast_sampler_scale(hood_fast_sampler *sampler, const hood_fx *scale)
{
    unsigned distance_format = sampler->constants->centre_format + DISTANCE_SHIFT;

    hood_fx_lift(&sampler->scale, scale, 128 - distance_format - HOOD_FAST_SCALE_FORMAT);
}

void hood_fast_acceptance(hood_fast_sampler *sampler)
{
    const hood_fast_constants *constants = sampler->constants;
    hood_wide *power = sampler->power;

    hood_wide_mul_add(power, &sampler->distance, &sampler->scale, NULL);
    hood_wide_square_add(&sampler->square, power, &constants->offset);
    hood_fx_truncate(&sampler->exponent, &sampler->square, 64 - HOOD_FAST_EXPONENT_FORMAT);
    hood_fx_add_scaled(&sampler->exponent, &sampler->exponent, &sampler->z0_squared, 1,
                       -constants->base_weight);
    hood_fx_lift(&sampler->argument, &sampler->exponent, 64 - HOOD_FAST_EXPONENT_FORMAT);

    hood_wide_power(power, &sampler->argument, constants->exponential);
    hood_fx_mul(&sampler->probability, power, &sampler->scale);
}

/* z = floor(centre + 2^-30) + 1, and fraction = centre - z.
 *
 * A centre can be an exact integer. The margin stops rounding noise, and so the masks, from
 * deciding its floor. The distribution is kept: every sigma is below 0.98 sigma_max, so the
 * exponent stays positive. */
static void split_centre(hood_fast_sampler *sampler, hood_fx *z, const hood_fx *centre)
{
    unsigned format = sampler->constants->centre_format;
    int64_t one = INT64_C(1) << format;

    hood_fx_affine(&sampler->difference, one + (one >> 30), centre, 1);
    hood_fx_lift(&sampler->argument, &sampler->difference, 0);
    hood_fx_truncate(z, &sampler->argument, format); /* the floor, or one more */
    hood_fx_add_scaled(&sampler->difference, &sampler->difference, z, 1, -one);
    hood_a64_sign(sampler->bits, &sampler->difference);
    hood_fx_from_b32(&sampler->step, sampler->bits);
    hood_fx_add(z, z, &sampler->step);
    hood_fx_add_scaled(&sampler->fraction, centre, z, 1, -one);
}

bool hood_fast_sample(hood_fast_sampler *sampler, hood_fx *z, hood_fx *centre)
{
    const hood_fast_constants *constants = sampler->constants;
    int64_t minus_one = -(INT64_C(1) << constants->centre_format);

    split_centre(sampler, z, centre);
    for (unsigned i = 0; i < MAX_CANDIDATES; i++) {
        hood_source_candidate(sampler->source, &sampler->candidate);
        hood_candidate_integers(&sampler->bits[0], &sampler->bits[1], &sampler->candidate);
        hood_fx_from_b32(&sampler->step, &sampler->bits[0]);
        hood_fx_from_b32(&sampler->z0_squared, &sampler->bits[1]);
        hood_fx_add_scaled(&sampler->difference, &sampler->fraction, &sampler->step, 1, minus_one);
        hood_fx_lift(&sampler->distance, &sampler->difference, DISTANCE_SHIFT);
        hood_fast_acceptance(sampler);
        if (hood_source_accept_fixed(sampler->source, &sampler->probability)) {
            hood_fx_add(z, z, &sampler->step);
            hood_fx_truncate(centre, &sampler->distance, DISTANCE_SHIFT + sampler->error_bits_lost);
            hood_fx_truncate(&sampler->exponent, &sampler->square, 64 - HOOD_FAST_NORM_FORMAT);
            hood_fx_add(&sampler->norm, &sampler->norm, &sampler->exponent);
            return true;
        }
    }
    return false;
}

/* The squared norm is 2 sigma^2 times the sum of the exponents. It is an integer, and the sum's
 * error is far below a half. */
bool hood_fast_is_short(hood_fast_sampler *sampler, size_t samples, uint32_t bound)
{
    const hood_fast_constants *constants = sampler->constants;
    int64_t limit = (2 * (int64_t)bound + 1) * constants->norm_weight;

    limit = (limit >> (58 - HOOD_FAST_NORM_FORMAT)) + (int64_t)samples * constants->norm_offset;
    hood_fx_affine(&sampler->difference, limit, &sampler->norm, -1);
    hood_a64_sign(sampler->bits, &sampler->difference);
    /* Public: a restart shows in the timing, and the norm is independent of the key. */
    return !hood_declassify_bit(sampler->bits, 31);
}
