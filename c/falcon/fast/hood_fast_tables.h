/* The fast engine's constants, which hostside/tables/fast_engine_tables.py generates.
 *
 * d is a diagonal entry of the Gram matrix or of a node below it, divided by 2^14. A node's level
 * is log2 of its number of slots. A leaf's scale is sqrt(slope / 2) / sigma_leaf, so that the
 * square of scale * (z - centre) is the sampler's exponent times `slope`, about 1/133. */
#ifndef HOOD_FAST_TABLES_H
#define HOOD_FAST_TABLES_H

#include "hood_fixed.h"

#define HOOD_FAST_LEVELS 10
#define HOOD_FAST_GRAM_HALVINGS 14 /* 2^14 is close to q */
#define HOOD_FAST_G10_LIMIT INT64_C(1023)
#define HOOD_FAST_L10_LIMIT INT64_C(511)
#define HOOD_FAST_SCALE_FORMAT 66
#define HOOD_FAST_EXPONENT_FORMAT 62
#define HOOD_FAST_NORM_FORMAT 48
#define HOOD_FAST_ENERGY_FORMAT 35

typedef struct {
    unsigned centre_format;          /* of a sampler's centre */
    hood_limbs over_q;               /* 1 / q, with 32 bits more than a centre */
    hood_wide root_to_scale;         /* format 68: from sqrt(d) to a leaf's scale */
    hood_wide inverse_root_to_scale; /* format 68: from 1 / sqrt(d) to its mirror's */
    int64_t peak_energy; /* limits on |l10|^2 d at the root, which keep the offsets ... */
    int64_t mean_energy; /* ... 14 standard deviations from overflow */
    int64_t base_weight; /* slope / (2 sigma_max^2), exactly, in the exponent's format */
    int64_t norm_weight; /* format 58: slope / (4 sigma^2) */
    int64_t norm_offset; /* `offset`, in the norm's format */

    /* Format 64. For an exponent x, hood_wide_power of slope * x + offset, times the scale, is the
     * probability of acceptance. */
    hood_limbs offset;
    hood_limbs exponential[9];
} hood_fast_constants;

/* Scaled Newton steps y <- y (step - d y), from a linear guess at 1 / d. */
typedef struct {
    int64_t low, high;    /* format 61 - level: where every d of a sound key lies */
    unsigned format;      /* of d and y as wide values */
    hood_limbs intercept; /* in that format */
    hood_wide slope;      /* format 64 */
    unsigned steps;
    int64_t step[12]; /* format 60 */
} hood_newton_plan;

extern const hood_fast_constants hood_fast_degrees[2];
extern const hood_newton_plan hood_newton_plans[HOOD_FAST_LEVELS];

/* Format 63. Entry N + j is the root of unity of slot j < N in a spectrum of 2N complex slots.
 * Slot N + j has its negative. */
extern const int64_t hood_fast_roots[1 << (HOOD_FAST_LEVELS - 1)][2];

/* Reduced degrees, which only tests use, borrow Falcon-512's sigma. */
static inline const hood_fast_constants *hood_fast_constants_for(unsigned logn)
{
    return &hood_fast_degrees[logn == 10];
}

#endif
