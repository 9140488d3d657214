/* SamplerZ in masked fixed point. Scales and formats are those of hood_fast_tables.h. */
#ifndef HOOD_FAST_SAMPLER_H
#define HOOD_FAST_SAMPLER_H

#include "hood_fast_tables.h"
#include "hood_source.h"

/* Lives on the stack, zeroed at first. Each field keeps one role, so a share only ever overwrites
 * its own kind. */
typedef struct {
    const hood_fast_constants *constants;
    hood_source *source;
    unsigned error_bits_lost; /* an error has so many fraction bits fewer than a centre */
    hood_fx norm;             /* the sum of `square` over the samples, in the norm's format */

    hood_wide scale;    /* the leaf's */
    hood_wide distance; /* centre - z, with 7 bits more than a centre */
    hood_fx z0_squared;
    hood_wide square; /* (scale * distance)^2 + offset, in format 64 */
    hood_fx probability;

    hood_candidate candidate;
    hood_b32 bits[2];
    hood_fx fraction, step, difference, exponent;
    hood_wide argument, power[2];
} hood_fast_sampler;

/* Sets the scale for the samples that follow. */
void hood_fast_sampler_scale(hood_fast_sampler *sampler, const hood_fx *scale);

/* From `distance` and `z0_squared`: `square`, and in format 61 the probability of acceptance. */
void hood_fast_acceptance(hood_fast_sampler *sampler);

/* Samples the integer z around *centre, whose masks must be fresh. Replaces *centre by centre - z,
 * in the errors' format. Returns false, after a fault, if no candidate is accepted. */
bool hood_fast_sample(hood_fast_sampler *sampler, hood_fx *z, hood_fx *centre);

/* Whether that many samples make a signature whose squared norm is at most `bound`. */
bool hood_fast_is_short(hood_fast_sampler *sampler, size_t samples, uint32_t bound);

#endif
