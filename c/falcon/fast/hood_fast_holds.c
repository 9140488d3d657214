/* The range checks for key generation, which is not masked and has no room for a masked key.
 *
 * They are a little stricter than those of hood_fast_prepare.c, so a key that passes here imports.
 * g11 = |F|^2 + |G|^2 stands in for |l10|^2 g00 = |g10|^2 / g00, which is less by q^2 / g00. */
#include "hood_basis.h"
#include "hood_engine.h"
#include "hood_fast_tables.h"
#include "hood_fft.h"
#include "hood_tick.h"
#include "hood_wipe.h"

/* |a|^2 + |b|^2 at one slot of two adjacent transforms, divided as the Gram matrix is. */
static hood_f64 diagonal(const hood_f64 *pair, size_t slot, size_t n)
{
    hood_f64 sum = 0;

    for (size_t i = slot; i < 2 * n; i += n / 2) {
        sum = hood_f64_add(sum, hood_f64_mul(pair[i], pair[i]));
    }
    return hood_f64_mul(sum, HOOD_F64_POWER_OF_TWO(-HOOD_FAST_GRAM_HALVINGS));
}

static uint32_t spectra_fit(const hood_f64 *spectra, size_t n, const hood_fast_constants *constants)
{
    const hood_f64 peak = hood_f64_scaled(constants->peak_energy, -HOOD_FAST_ENERGY_FORMAT);
    const hood_f64 mean = hood_f64_scaled(constants->mean_energy, -HOOD_FAST_ENERGY_FORMAT);
    const hood_f64 g10_squared = hood_f64_of(HOOD_FAST_G10_LIMIT * HOOD_FAST_G10_LIMIT);
    const hood_f64 l10_squared = hood_f64_of(HOOD_FAST_L10_LIMIT * HOOD_FAST_L10_LIMIT);
    hood_f64 total = 0;
    uint32_t fits = 1;

    for (size_t slot = 0; slot < n / 2; slot++) {
        hood_f64 g00 = diagonal(spectra, slot, n);
        hood_f64 g11 = diagonal(spectra + 2 * n, slot, n);

        fits &= hood_f64_smaller(g11, peak);
        fits &= hood_f64_smaller(hood_f64_mul(g11, g00), g10_squared);
        fits &= hood_f64_smaller(g11, hood_f64_mul(g00, l10_squared));
        total = hood_f64_add(total, g11);
    }
    return fits & hood_f64_smaller(total, hood_f64_mul(mean, hood_f64_of((int64_t)n / 2)));
}

bool hood_engine_holds(const hood_params *params, const uint8_t *secret_key, void *scratch)
{
    size_t n = hood_degree(params);
    hood_f64 *spectra = scratch;
    uint16_t *h = scratch;
    int8_t *basis = (int8_t *)(spectra + 4 * n);
    uint32_t holds =
        hood_basis_expand(params, basis, h, secret_key, 1 + n * (params->fg_bits + 4) / 4, h + n);

    for (size_t i = 0; i < 4 * n; i++) {
        spectra[i] = hood_f64_of(basis[i]);
    }
    for (size_t i = 0; i < 4; i++) {
        hood_tick();
        hood_fft_forward(spectra + i * n, params->logn);
    }
    hood_tick();
    holds &= spectra_fit(spectra, n, hood_fast_constants_for(params->logn));
    hood_wipe(scratch, 4 * n * (sizeof *spectra + sizeof *basis));
    return holds;
}
