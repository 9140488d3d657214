/* From the key's Boolean planes to the engine's part: spectra, the root of the tree, and the checks
 * that no format can overflow. Each check is made in a format that holds any key that passed those
 * before it, so a value cannot wrap and pass. */
#include "hood.h"
#include "hood_a64_sign.h"
#include "hood_engine.h"
#include "hood_fast_spectrum.h"
#include "hood_fast_tree.h"
#include "hood_ntt.h"
#include "hood_residue.h"
#include "hood_wipe.h"

#define SMALL_FORMAT 50  /* spectra of f and g: below 2^12 once their norm is checked */
#define COARSE_FORMAT 46 /* holds any g10 and l10 */
#define G10_FORMAT 52
#define INVERSE_FORMAT 43 /* holds any sum of 1 / d */

_Static_assert(SMALL_FORMAT + HOOD_FAST_RESIDUE_SCALE == 96, "see hood_residue_from_wide");

/* Key generation bounds the means of g00 and of q^2 / g00 by 1.17^2 q = 16822.4. */
#define NORM_LIMIT (INT64_C(33645) << 31) /* format 32: 16822.5 */
/* 1.17^2 * 2^14 / q in INVERSE_FORMAT, and 2^-32 of it more for our own rounding. */
#define INVERSE_LIMIT (INT64_C(13689) * (INT64_C(1) << 43) / 10000 * 16384 / HOOD_Q)
#define INVERSE_SLACK (INVERSE_LIMIT >> 32)

typedef struct {
    const hood_masked_key *basis;
    hood_fast_key key;
    unsigned big_format; /* spectra of F and G */
    hood_b32 unfit;      /* the flag that some check has failed */
    hood_fx norm;        /* of f and g, in format 32 */
    hood_fx inverses;    /* the sum of 1 / d over the root's slots */
    hood_fx energies;    /* the sum of |l10|^2 d */
    hood_fast_scratch scratch;
} preparation;

/* Fails the key if constant + weight * x is negative. */
static void require(preparation *work, int64_t constant, const hood_fx *x, int64_t weight)
{
    hood_fx margin;
    hood_b32 negative;

    hood_fx_affine(&margin, constant, x, weight);
    hood_a64_sign(&negative, &margin);
    hood_b32_or(&work->unfit, &work->unfit, &negative);
}

static void require_within(preparation *work, const hood_fx *x, int64_t low, int64_t high)
{
    require(work, -low, x, 1);
    require(work, high, x, -1);
}

/* One coefficient in its spectrum's format. On the way it joins the norm and the residue planes. */
static void load_coefficient(preparation *work, hood_fx *out, hood_basis_part part, size_t index)
{
    size_t n = hood_degree(work->basis->params);
    bool small = part == HOOD_SMALL_F || part == HOOD_SMALL_G;
    unsigned format = small ? SMALL_FORMAT : work->big_format;
    hood_fast_scratch *scratch = &work->scratch;
    hood_b32 bits;

    hood_masked_key_coefficient(&bits, work->basis, part, index);
    hood_fx_from_b32(out, &bits);
    hood_fx_affine(out, 0, out, INT64_C(1) << format);
    hood_fx_refresh(out, 1);
    if (part != HOOD_BIG_G) {
        hood_fx_lift(scratch->slot, out, SMALL_FORMAT - format);
    }
    if (part == HOOD_SMALL_F || part == HOOD_BIG_F) {
        hood_residue_from_wide(work->key.residues + (small ? 0 : 2 * n) + index, n, scratch->slot);
    }
    if (small) {
        hood_wide_square_add(scratch->factor, scratch->slot, NULL);
        hood_fx_truncate(&scratch->term, scratch->factor, 2 * SMALL_FORMAT - 64 - 32);
        hood_fx_add(&work->norm, &work->norm, &scratch->term);
    }
}

/* The spectrum of the 2^(level + 1) evenly spaced coefficients that start at `first`. */
/* NOLINTNEXTLINE(misc-no-recursion): at most ten deep. */
static void transform(preparation *work, hood_fx *spectrum, hood_basis_part part, size_t first,
                      unsigned level)
{
    size_t stride = (size_t)1 << (work->key.logn - 1 - level);
    size_t half = (size_t)1 << level;

    if (level == 0) {
        load_coefficient(work, spectrum, part, first);
        load_coefficient(work, spectrum + 1, part, first + stride);
        return;
    }
    transform(work, spectrum, part, first, level - 1);
    transform(work, spectrum + half, part, first + stride, level - 1);
    hood_fast_twist(spectrum + half, level - 1, &work->scratch);
    hood_fx_butterfly(spectrum, spectrum + half, half);
}

/* d = |f|^2 + |g|^2 at one slot, given the four parts and their lifts. It refreshes the parts. */
static void gram_diagonal(hood_fx *d, hood_fx *const parts[2], const hood_wide lifted[4],
                          unsigned level)
{
    unsigned missing =
        HOOD_FAST_D_FORMAT(level) - (2 * SMALL_FORMAT + HOOD_FAST_GRAM_HALVINGS - 64);
    unsigned shift = missing < 7 ? missing : 7;
    hood_wide copy;
    hood_fx square;

    hood_wipe(d, sizeof *d);
    for (size_t i = 0; i < 4; i++) {
        hood_fx *part = &parts[i / 2][i % 2];

        hood_fx_refresh(part, 1);
        hood_fx_lift(&copy, part, shift);
        hood_fx_mul(&square, &lifted[i], &copy);
        hood_fx_add_scaled(d, d, &square, 1, INT64_C(1) << (missing - shift));
    }
}

/* g10 = F f* + G g* at one slot, in the given format. */
static void gram_corner(preparation *work, hood_fx g10[2], hood_fx *const big[2],
                        const hood_wide small[4], unsigned format)
{
    unsigned shift = format - (work->big_format + SMALL_FORMAT + HOOD_FAST_GRAM_HALVINGS - 64);

    hood_wipe(g10, 2 * sizeof *g10);
    for (size_t i = 0; i < 2; i++) {
        hood_fx_lift_pair(work->scratch.slot, big[i], shift);
        hood_fast_mul_add(g10, work->scratch.slot, small + 2 * i, true, &work->scratch);
    }
}

/* The offset at a root slot is Gaussian, with variance |l10|^2 d times a constant. */
static void check_corner(preparation *work, const hood_fx g10[2], const hood_wide *inverse,
                         unsigned inverse_format)
{
    const int64_t one = INT64_C(1) << COARSE_FORMAT;
    unsigned shift = 64 - inverse_format;
    hood_wide wide_g10;
    hood_wide wide_l10;
    hood_fx l10;
    hood_fx energy[2];

    for (size_t i = 0; i < 2; i++) {
        hood_fx_lift(&wide_g10, &g10[i], shift);
        hood_fx_mul(&l10, &wide_g10, inverse);
        require_within(work, &g10[i], -HOOD_FAST_G10_LIMIT * one, HOOD_FAST_G10_LIMIT * one);
        require_within(work, &l10, -HOOD_FAST_L10_LIMIT * one, HOOD_FAST_L10_LIMIT * one);
        hood_fx_lift(&wide_l10, &l10, HOOD_FAST_ENERGY_FORMAT + 64 - 2 * COARSE_FORMAT - shift);
        hood_fx_mul(&energy[i], &wide_g10, &wide_l10);
    }
    hood_fx_add(energy, &energy[0], &energy[1]);
    require(work, work->key.constants->peak_energy, energy, -1);
    hood_fx_add(&work->energies, &work->energies, energy);
}

/* Replaces slot j of F by l10, and value j of f's spectrum, which is spent by then, by d. */
static void root_slot(preparation *work, hood_fx *const spectra[4], size_t j)
{
    unsigned level = work->key.logn - 1;
    const hood_newton_plan *plan = &hood_newton_plans[level];
    hood_fx *const small[2] = {spectra[HOOD_SMALL_F] + 2 * j, spectra[HOOD_SMALL_G] + 2 * j};
    hood_fx *const big[2] = {spectra[HOOD_BIG_F] + 2 * j, spectra[HOOD_BIG_G] + 2 * j};
    hood_fast_scratch *scratch = &work->scratch;
    hood_wide lifted[4];
    hood_wide inverse;
    hood_fx d;
    hood_fx g10[2];

    hood_fx_lift_pair(lifted, small[0], 0);
    hood_fx_lift_pair(lifted + 2, small[1], 0);
    gram_diagonal(&d, small, lifted, level);
    require_within(work, &d, plan->low, plan->high);
    hood_fast_invert(&inverse, &d, level);
    hood_fx_truncate(&scratch->term, &inverse, plan->format - INVERSE_FORMAT);
    hood_fx_add(&work->inverses, &work->inverses, &scratch->term);

    gram_corner(work, g10, big, lifted, COARSE_FORMAT);
    check_corner(work, g10, &inverse, plan->format);

    gram_corner(work, g10, big, lifted, G10_FORMAT);
    hood_fx_lift_pair(scratch->slot, g10, HOOD_FAST_L10_FORMAT + 64 - G10_FORMAT - plan->format);
    hood_fx_mul(&big[0][0], &scratch->slot[0], &inverse);
    hood_fx_mul(&big[0][1], &scratch->slot[1], &inverse);
    hood_fx_affine(spectra[HOOD_SMALL_F] + j, 0, &d, 1);
}

static void transform_residues(const hood_fast_key *key)
{
    static const size_t order[4] = {0, 2, 1, 3}; /* a plane never follows its partner */

    for (size_t i = 0; i < 4; i++) {
        hood_ntt_forward(&hood_mod_q, key->residues + (order[i] << key->logn), key->logn);
    }
}

int hood_engine_prepare(const hood_masked_key *key, void *workspace)
{
    preparation work = {.basis = key, .key = hood_fast_key_view(key)};
    size_t n = hood_degree(key->params);
    int64_t slots = (int64_t)n / 2;
    unsigned level = work.key.logn - 1;
    hood_fx *diagonal = workspace;
    /* F and G borrow the tree's memory. */
    hood_fx *const spectra[4] = {diagonal, diagonal + n, work.key.l10, work.key.scales};

    work.big_format = work.key.logn == 10 ? 45 : 46;
    for (hood_basis_part part = HOOD_SMALL_F; part <= HOOD_BIG_G; part++) {
        transform(&work, spectra[part], part, 0, level);
    }
    transform_residues(&work.key);
    require(&work, NORM_LIMIT, &work.norm, -1);

    for (size_t j = 0; j < n / 2; j++) {
        root_slot(&work, spectra, j);
    }
    require(&work, (INVERSE_LIMIT + INVERSE_SLACK) * slots, &work.inverses, -1);
    require(&work, work.key.constants->mean_energy * slots, &work.energies, -1);
    /* Public: a key that fails is refused. Which check failed stays secret. */
    if (hood_declassify_bit(&work.unfit, 0)) {
        return HOOD_ERR_KEY_RANGE;
    }
    hood_fast_grow(&work.key, 1, diagonal, level);
    hood_fast_key_seal(&work.key);
    return HOOD_OK;
}
