/* ffSampling. The target t is never transformed: only its fraction matters, so q t stays modulo q
 * and joins at the leaves. Offsets go down the tree, and the errors t + offset - z come up. */
#include <string.h>

#include "hood.h"
#include "hood_engine.h"
#include "hood_fast_key.h"
#include "hood_fast_sampler.h"
#include "hood_fast_spectrum.h"
#include "hood_ntt.h"
#include "hood_residue.h"
#include "hood_tick.h"
#include "hood_wipe.h"

typedef struct {
    hood_fast_key key;
    bool mirrored;    /* in t1's half of the tree */
    uint16_t *target; /* this half's two planes of q t, which turn into u's */
    unsigned leaves_done;
    hood_fx sample;
    hood_fast_sampler sampler;
    hood_fast_scratch scratch;
} attempt;

/* The planes of q t1 = c f, then of q t0 = -c F. `point_values` is scratch for n residues. */
static __attribute__((noinline)) void make_targets(uint16_t *planes, const hood_fast_key *key,
                                                   const uint16_t *point, uint16_t *point_values)
{
    /* From, then to. F's planes swap, which negates it. A plane never follows its partner. */
    static const uint8_t order[4][2] = {{0, 0}, {2, 3}, {1, 1}, {3, 2}};
    const uint32_t scale = (uint32_t)((UINT64_C(1) << HOOD_FAST_RESIDUE_SCALE) % HOOD_Q);
    size_t n = (size_t)1 << key->logn;

    for (size_t i = 0; i < n; i++) {
        point_values[i] = (uint16_t)hood_mod_reduce(&hood_mod_q, point[i] * scale);
    }
    hood_ntt_forward(&hood_mod_q, point_values, key->logn);
    for (size_t i = 0; i < 4; i++) {
        uint16_t *plane = planes + order[i][1] * n;

        memcpy(plane, point_values, n * sizeof *plane);
        hood_ntt_multiply(&hood_mod_q, plane, key->residues + order[i][0] * n, key->logn);
        hood_ntt_inverse(&hood_mod_q, plane, key->logn);
    }
}

/* Samples coefficients `first` and `first + n / 2`. */
static bool sample_leaf(attempt *work, size_t node, hood_fx pair[2], size_t first)
{
    size_t n = (size_t)1 << work->key.logn;

    hood_fast_sampler_scale(&work->sampler, hood_fast_node(&work->key, node, 0) + work->mirrored);
    /* The first leaf has no offset to cover the target's shares. */
    hood_fx_refresh(pair, 2);
    for (size_t i = 0; i < 2; i++) {
        uint16_t *element = work->target + first + i * (n / 2);

        hood_residue_add_to_fx(&pair[i], element, n, &work->key.constants->over_q);
        if (!hood_fast_sample(&work->sampler, &work->sample, &pair[i])) {
            return false;
        }
        hood_residue_sub_from_fx(element, n, &work->sample);
    }
    work->leaves_done++;
    hood_tick_progress(work->leaves_done * 98 >> work->key.logn);
    return true;
}

/* Replaces a spectrum of offsets by the errors, for the evenly spaced coefficients that start at
 * `first`. `pull` has room for as much again. Returns false after a fault. */
/* NOLINTNEXTLINE(misc-no-recursion): at most ten deep. */
static bool descend(attempt *work, size_t node, unsigned level, size_t first, hood_fx *spectrum,
                    hood_fx *pull)
{
    if (level == 0) {
        return sample_leaf(work, node, spectrum, first);
    }
    const hood_fx *k = hood_fast_node(&work->key, node, level);
    hood_fast_scratch *scratch = &work->scratch;
    size_t half = (size_t)1 << level;
    size_t stride = (size_t)1 << (work->key.logn - 1 - level);
    /* Offsets lose a fraction bit with each level up, until they reach the errors' format. */
    bool coarsest = level > work->sampler.error_bits_lost;
    unsigned finer = coarsest ? 0 : work->sampler.error_bits_lost - (level - 1);
    int32_t sign = work->mirrored ? -1 : 1;
    hood_fx *odd = spectrum + half;

    /* The very first offsets are zero, and so are their halves. */
    if (work->leaves_done > 0) {
        hood_fast_split(spectrum, level, coarsest, scratch);
    }
    if (!descend(work, 2 * node + !work->mirrored, level - 1, first + stride, odd, pull)) {
        return false;
    }
    /* l10 is k times the root that the merge needs anyway. */
    hood_fast_twist(odd, level - 1, scratch);
    for (size_t i = 0; i < half; i += 2) {
        hood_fx_lift(scratch->factor, k++, 64 - HOOD_FAST_K_FORMAT);
        hood_fx_lift_pair(scratch->slot, odd + i, 0);
        hood_fx_mul(pull + i, &scratch->slot[0], scratch->factor);
        hood_fx_mul(pull + i + 1, &scratch->slot[1], scratch->factor);
    }
    hood_fx_add_scaled(spectrum, spectrum, pull, half, (int64_t)sign * (1 << finer));
    if (!descend(work, 2 * node + work->mirrored, level - 1, first, spectrum, pull + half)) {
        return false;
    }
    hood_fx_add_scaled(spectrum, spectrum, pull, half, -sign);
    hood_fx_butterfly(spectrum, odd, half);
    return true;
}

/* From t1's errors to t0's offsets. */
static void cross_root(attempt *work, hood_fx *spectrum)
{
    size_t n = (size_t)1 << work->key.logn;
    hood_fast_scratch *scratch = &work->scratch;

    for (size_t i = 0; i < n; i += 2) {
        hood_fx_lift_pair(scratch->slot, spectrum + i, 7);
        hood_fx_lift_pair(scratch->factor, work->key.l10 + i, 64 - 7 - HOOD_FAST_L10_FORMAT);
        hood_wipe(spectrum + i, 2 * sizeof *spectrum);
        hood_fast_mul_add(spectrum + i, scratch->slot, scratch->factor, false, scratch);
    }
}

int hood_engine_attempt(bool *is_short, const hood_masked_key *key, const uint16_t *point,
                        hood_source *source, void *workspace)
{
    attempt work = {.key = hood_fast_key_view(key), .mirrored = true, .target = workspace};
    size_t n = hood_degree(key->params);
    unsigned level = work.key.logn - 1;
    hood_fx *spectrum = (hood_fx *)(work.target + 4 * n);

    work.sampler.constants = work.key.constants;
    work.sampler.source = source;
    /* Seven at both real degrees. Reduced ones lose fewer, so that they run every branch too. */
    work.sampler.error_bits_lost = level < 8 ? level - 1 : 7;
    if (!hood_fast_key_refresh(&work.key)) {
        return HOOD_ERR_CORRUPT;
    }
    make_targets(work.target, &work.key, point, (uint16_t *)spectrum);

    hood_wipe(spectrum, n * sizeof *spectrum);
    if (!descend(&work, 1, level, 0, spectrum, spectrum + n)) {
        return HOOD_ERR_FAULT;
    }
    cross_root(&work, spectrum);
    work.mirrored = false;
    work.target += 2 * n;
    if (!descend(&work, 1, level, 0, spectrum, spectrum + n)) {
        return HOOD_ERR_FAULT;
    }
    *is_short = hood_fast_is_short(&work.sampler, 2 * n, key->params->norm_bound);
    return HOOD_OK;
}
