#include "hood_fast_tree.h"

/* 1.746 - 0.7525 d is within 2.4% of 1 / sqrt(d) at a leaf, where d is in (0.54, 1.03). */
static const hood_limbs root_intercept = {{0, 0x6FBE76C9, 0}};      /* format 62 */
static const hood_wide root_slope = {.mask = {{0, 0x3028F5C3, 0}}}; /* format 62 */
#define ROOT_STEPS 4

void hood_fast_invert(hood_wide *inverse, const hood_fx *d, unsigned level)
{
    const hood_newton_plan *plan = &hood_newton_plans[level];
    int64_t minus_one = -(INT64_C(1) << (124 - 2 * plan->format)); /* from d y's format to 60 */
    hood_wide wide_d;
    hood_wide wide_step;
    hood_fx step;

    hood_fx_lift(&wide_d, d, plan->format - HOOD_FAST_D_FORMAT(level));
    hood_wide_mul_add(inverse, &wide_d, &plan->slope, &plan->intercept);
    for (unsigned i = 0; i < plan->steps; i++) {
        hood_fx_mul(&step, &wide_d, inverse);
        hood_fx_affine(&step, plan->step[i], &step, minus_one);
        hood_fx_lift(&wide_step, &step, 4);
        hood_wide_mul_add(inverse, inverse, &wide_step, NULL);
    }
}

/* One inverse square root gives the scales for d and for its mirror, q^2 / d. */
static void leaf_scales(hood_fx scales[2], const hood_fx *d, const hood_fast_constants *constants)
{
    hood_wide wide_d;    /* format 64 */
    hood_wide inverse;   /* 1 / sqrt(d), format 62 */
    hood_wide root;      /* sqrt(d), format 62 */
    hood_wide wide_step; /* format 64 */
    hood_fx step;

    hood_fx_lift(&wide_d, d, 64 - HOOD_FAST_D_FORMAT(0));
    hood_wide_mul_add(&inverse, &wide_d, &root_slope, &root_intercept);
    hood_wide_mul_add(&root, &wide_d, &inverse, NULL);
    for (unsigned i = 0; i < ROOT_STEPS; i++) { /* y <- y (3 - d y^2) / 2 squares the error */
        hood_fx_mul(&step, &root, &inverse);
        hood_fx_affine(&step, INT64_C(3) << 60, &step, -1);
        hood_fx_lift(&wide_step, &step, 3);
        hood_wide_mul_add(&inverse, &inverse, &wide_step, NULL);
        hood_wide_mul_add(&root, &wide_d, &inverse, NULL);
    }
    hood_fx_mul(&scales[0], &root, &constants->root_to_scale);
    hood_fx_mul(&scales[1], &inverse, &constants->inverse_root_to_scale);
}

/* From the mean and half the difference of two slots a and b: k = (a - b) / (a + b), and in place
 * of the half difference, 2ab / (a + b). `level` is the children's. */
static void eliminate(hood_fx *k, const hood_fx *mean, hood_fx *gap, unsigned level)
{
    unsigned format = hood_newton_plans[level].format;
    hood_wide inverse;
    hood_wide wide_gap;
    hood_wide wide_k;
    hood_fx product;

    hood_fast_invert(&inverse, mean, level);
    hood_fx_lift(&wide_gap, gap, format - HOOD_FAST_D_FORMAT(level));
    hood_fx_mul(k, &wide_gap, &inverse);
    hood_fx_affine(k, 0, k, INT64_C(1) << (HOOD_FAST_K_FORMAT + 64 - 2 * format));
    hood_fx_lift(&wide_k, k, 64 - HOOD_FAST_K_FORMAT);
    hood_fx_lift(&wide_gap, gap, 0);
    hood_fx_mul(&product, &wide_k, &wide_gap);
    hood_fx_sub(gap, mean, &product);
}

/* NOLINTNEXTLINE(misc-no-recursion): at most ten deep. */
void hood_fast_grow(const hood_fast_key *key, size_t node, hood_fx *diagonal, unsigned level)
{
    hood_fx *values = hood_fast_node(key, node, level);

    if (level == 0) {
        leaf_scales(values, diagonal, key->constants);
        return;
    }
    size_t half = (size_t)1 << (level - 1);

    hood_fx_butterfly(diagonal, diagonal + half, half); /* the children's format halves both */
    for (size_t j = 0; j < half; j++) {
        eliminate(&values[j], &diagonal[j], &diagonal[half + j], level - 1);
    }
    hood_fast_grow(key, 2 * node, diagonal, level - 1);
    hood_fast_grow(key, 2 * node + 1, diagonal + half, level - 1);
}
