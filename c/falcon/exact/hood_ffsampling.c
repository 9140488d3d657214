#include "hood_ffsampling.h"

#include "hood_poly16.h"
#include "hood_sampler.h"
#include "hood_tick.h"
#include "hood_wipe.h"

/* Where a polynomial's coefficients go: first, first + step, and so on, of z1 or z0. */
typedef struct {
    uint16_t *poly;
    size_t first;
    size_t step;
} destination;

static destination destination_half(destination whole, size_t parity)
{
    return (destination){whole.poly, whole.first + parity * whole.step, 2 * whole.step};
}

/* Draws z, in place, for the two centres of one slot.
 * Each split on the way here has doubled the diagonal: that is exact, and undone only now. */
static void sample_leaf(hood_walk *walk, hood_slot *z, const hood_slot *centres,
                        const hood_fpr diagonal, destination to)
{
    const hood_params *params = walk->params;
    const size_t n = hood_degree(params);
    struct {
        hood_fpr inverse_sigma;
        hood_sampler_leaf leaf;
        hood_sample sample;
    } secret;

    hood_fpr_scale(secret.inverse_sigma, diagonal, 1 - (int)params->logn);
    hood_fpr_sqrt(secret.inverse_sigma, secret.inverse_sigma);
    hood_fpr_mul_public(secret.inverse_sigma, secret.inverse_sigma, params->inverse_sigma);
    hood_sampler_prepare(&secret.leaf, (const hood_b64 *)secret.inverse_sigma, params->sigma_min);
    for (size_t part = 0; part < 2 && walk->status == HOOD_OK; part++) {
        const hood_b64 *centre = (const hood_b64 *)(part == 0 ? centres->re : centres->im);

        walk->status = hood_sampler_z(&secret.sample, &secret.leaf, centre, walk->source);
        hood_fpr_copy(part == 0 ? z->re : z->im, secret.sample.value.xor_share);
        hood_fpr_add(walk->energy, walk->energy, secret.sample.energy.xor_share);
        hood_poly16_set(to.poly, n, to.first + part * to.step, &secret.sample.integer);
    }
    hood_wipe(&secret, sizeof secret);
    walk->drawn += 2;
    hood_tick_progress((unsigned)(22 + 76 * walk->drawn / (2 * n)));
}

/* LDL: g01 becomes conj(l10) = g01 / g00, and d11 = g11 - conj(l10) conj(g01).
 * Not inlined, which keeps its frame out of the recursion and gives it a line in profiles. */
__attribute__((noinline)) static void decompose(const hood_node *node, hood_spectrum d11)
{
    const bool real = node->g00_real != NULL;

    for (size_t i = 0; i < d11.count; i++) {
        hood_slot *g01 = hood_spectrum_slot(node->g01, i);
        hood_slot *d = hood_spectrum_slot(d11, i);
        const hood_slot *g00 = real ? NULL : hood_spectrum_slot(node->g00, i);
        hood_slot ratio;

        if (real) {
            hood_slot_div_real(&ratio, g01, node->g00_real[i]);
        } else {
            hood_slot_div(&ratio, g01, g00);
        }
        if (d11.count == 1) {
            hood_slot_dot(d->re, &ratio, g01); /* a leaf ignores the imaginary part */
        } else {
            hood_slot_mul_conjugate(d, &ratio, g01);
            if (real) {
                hood_fpr_neg(d->im, d->im);
            } else {
                hood_fpr_sub(d->im, g00->im, d->im);
            }
        }
        hood_fpr_sub(d->re, real ? node->g11_real[i] : g00->re, d->re);
        hood_slot_copy(g01, &ratio);
        hood_wipe(&ratio, sizeof ratio);
    }
}

static void sample_node(hood_walk *walk, const hood_node *node, destination to0, destination to1,
                        hood_slot *scratch);

/* z = the sample for one target, under one diagonal entry, which is destroyed. z may be target. */
static void sample_child(hood_walk *walk, hood_spectrum z, hood_spectrum target,
                         hood_spectrum diagonal, destination to, hood_slot *scratch)
{
    if (z.count == 1) {
        sample_leaf(walk, z.first, target.first, diagonal.first->re, to);
        return;
    }
    const hood_node child = {
        .g00 = hood_spectrum_half(diagonal, 0),
        .g01 = hood_spectrum_half(diagonal, 1),
        .t0 = hood_spectrum_half(z, 0),
        .t1 = hood_spectrum_half(z, 1),
    };

    hood_spectrum_split_doubled(diagonal);
    hood_spectrum_split(z, target);
    sample_node(walk, &child, destination_half(to, 0), destination_half(to, 1), scratch);
    hood_spectrum_merge(z);
}

/* The same down the left edge, where the diagonal is real and nothing later needs z's spectrum. */
static void sample_last_child(hood_walk *walk, const hood_node *node, destination to,
                              hood_slot *scratch)
{
    if (node->t0.count == 1) {
        sample_leaf(walk, node->t0.first, node->t0.first, node->g00_real[0], to);
        return;
    }
    const hood_node child = {
        .g00_real = node->g00_real,
        .g11_real = node->g00_real,
        .g01 = hood_spectrum_half(node->g01, 0), /* l10 has had its use */
        .t0 = hood_spectrum_half(node->t0, 0),
        .t1 = hood_spectrum_half(node->t0, 1),
    };

    hood_spectrum_split_real_doubled(node->g00_real, child.g01);
    hood_spectrum_split(node->t0, node->t0);
    sample_node(walk, &child, destination_half(to, 0), destination_half(to, 1), scratch);
}

/* Replaces the targets by their samples. Needs four times the node's slots as scratch. */
static void sample_node(hood_walk *walk, const hood_node *node, destination to0, destination to1,
                        hood_slot *scratch)
{
    const size_t count = node->t0.count;
    const hood_spectrum z1 = {scratch, 1, count};
    const hood_spectrum d11 = {scratch + count, 1, count};

    if (walk->status != HOOD_OK) {
        return;
    }
    decompose(node, d11);
    sample_child(walk, z1, node->t1, d11, to1, scratch + 2 * count);
    for (size_t i = 0; i < count; i++) {
        hood_slot *t0 = hood_spectrum_slot(node->t0, i);
        hood_slot *t1 = hood_spectrum_slot(node->t1, i);

        hood_slot_sub(t1, t1, &z1.first[i]);
        hood_slot_mul_conjugate(t1, t1, hood_spectrum_slot(node->g01, i));
        hood_slot_add(t0, t0, t1);
        hood_slot_copy(t1, &z1.first[i]);
    }
    if (node->g00_real != NULL) {
        sample_last_child(walk, node, to0, scratch + count);
    } else {
        sample_child(walk, node->t0, node->t0, node->g00, to0, scratch);
    }
}

int hood_ffsampling(hood_walk *walk, const hood_node *root, hood_slot *scratch)
{
    const destination z1 = {walk->samples, 0, 1};
    const destination z0 = {walk->samples + HOOD_SHARES * hood_degree(walk->params), 0, 1};

    hood_fpr_from_public(walk->energy, 0);
    walk->drawn = 0;
    walk->status = HOOD_OK;
    sample_node(walk, root, z0, z1, scratch);
    return walk->status;
}
