/* A masked key in memory. Its first part is also the saved format (docs/formats.md):
 * header, public key, then one plane for each Boolean share. The engine's own part follows. */
#ifndef HOOD_MASKED_KEY_H
#define HOOD_MASKED_KEY_H

#include <stdbool.h>

#include "hood_gadgets.h"
#include "hood_params.h"

/* A plane holds these in order, a signed byte to a coefficient, and then a check word. */
typedef enum { HOOD_SMALL_F, HOOD_SMALL_G, HOOD_BIG_F, HOOD_BIG_G } hood_basis_part;

/* A view, kept on the stack: the key's own memory holds no pointers. */
typedef struct {
    const hood_params *params;
    uint8_t *header;
    uint8_t *public_key; /* encoded, with its header byte */
    uint8_t *planes;
    void *engine; /* HOOD_ENGINE_KEY_BYTES, aligned to 8 */
} hood_masked_key;

/* One coefficient, sign-extended to 32 bits, as a fresh sharing. */
void hood_masked_key_coefficient(hood_b32 *out, const hood_masked_key *key, hood_basis_part part,
                                 size_t index);

#endif
