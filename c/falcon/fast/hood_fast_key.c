#include "hood_fast_key.h"

#include "hood_residue.h"
#include "hood_wipe.h"

#define LANES 16

hood_fast_key hood_fast_key_view(const hood_masked_key *key)
{
    unsigned logn = key->params->logn;
    size_t n = hood_degree(key->params);
    hood_fast_key view = {.logn = logn, .constants = hood_fast_constants_for(logn)};

    view.l10 = key->engine;
    view.inner = view.l10 + n;
    view.scales = view.inner + (logn - 1) * (n / 4);
    view.checksum = view.scales + n;
    view.residues = (uint16_t *)(view.checksum + 1);
    return view;
}

/* total += weight * the sum of the tree's values. */
static void add_tree(hood_fx *total, const hood_fast_key *key, int64_t weight)
{
    hood_fx lanes[LANES];

    hood_wipe(lanes, sizeof lanes);
    for (const hood_fx *next = key->l10; next < key->checksum; next += LANES) {
        size_t left = (size_t)(key->checksum - next);

        hood_fx_add_scaled(lanes, lanes, next, left < LANES ? left : LANES, weight);
    }
    for (size_t i = 0; i < LANES; i++) {
        hood_fx_add(total, total, &lanes[i]);
    }
}

void hood_fast_key_seal(const hood_fast_key *key)
{
    hood_wipe(key->checksum, sizeof *key->checksum);
    hood_fx_refresh(key->checksum, 1);
    add_tree(key->checksum, key, -1);
}

bool hood_fast_key_refresh(const hood_fast_key *key)
{
    size_t n = (size_t)1 << key->logn;
    hood_fx total;
    hood_b64 bits;
    hood_b32 damaged;

    hood_fx_refresh(key->l10, (size_t)(key->checksum - key->l10) + 1);
    hood_residue_refresh(key->residues, n);
    hood_residue_refresh(key->residues + 2 * n, n);

    hood_fx_affine(&total, 0, key->checksum, 1);
    add_tree(&total, key, 1);
    hood_b64_from_a64(&bits, &total);
    hood_b64_nonzero(&damaged, &bits);
    /* Public: it is clear for every key that is intact. */
    return !hood_declassify_bit(&damaged, 0);
}
