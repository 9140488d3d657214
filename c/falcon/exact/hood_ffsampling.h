/* Fast Fourier sampling, building the LDL tree on the way, in the order of the reference's
 * sign_dyn. Any other order gives other bits, and now and then another signature. */
#ifndef HOOD_FFSAMPLING_H
#define HOOD_FFSAMPLING_H

#include "hood_source.h"
#include "hood_spectrum.h"

/* A 2x2 Gram matrix (g00, g01; conj(g01), g11), and the target (t0, t1). All are destroyed.
 * Rounding leaves noise in the imaginary part of a diagonal, and that noise reaches the result.
 * Only the tree's left edge is exactly real: there g00_real and g11_real stand in for g00. */
typedef struct {
    hood_fpr *g00_real;
    hood_fpr *g11_real;
    hood_spectrum g00; /* also g11 */
    hood_spectrum g01;
    hood_spectrum t0;
    hood_spectrum t1;
} hood_node;

typedef struct {
    const hood_params *params;
    hood_source *source;
    uint16_t *samples; /* z1, then z0, each as in hood_poly16.h */
    hood_fpr energy;   /* the sum over all samples of (z - centre)^2 / (2 sigma^2) */
    size_t drawn;
    int status;
} hood_walk;

/* Samples the whole tree, into walk->samples and walk->energy. Returns walk->status.
 * The root is real, with n/2 slots. `scratch` has 2n slots. z0 is written only once the first n/2
 * of them are no longer needed, so it may lie there; g11_real may be anywhere after the first n. */
int hood_ffsampling(hood_walk *walk, const hood_node *root, hood_slot *scratch);

#endif
