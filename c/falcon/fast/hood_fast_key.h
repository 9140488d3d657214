/* The fast engine's part of a masked key: half of Falcon's tree, and f and F modulo q.
 *
 * Node 1 is g00's, and node i has children 2i and 2i + 1. The half for q^2 / g00 is its mirror: the
 * children swapped, k negated, and each leaf's second scale in place of its first. */
#ifndef HOOD_FAST_KEY_H
#define HOOD_FAST_KEY_H

#include "hood_fast_tables.h"
#include "hood_masked_key.h"

#define HOOD_FAST_L10_FORMAT 53
#define HOOD_FAST_K_FORMAT 60
#define HOOD_FAST_RESIDUE_SCALE 46 /* the planes hold f and F divided by 2 to this power */

/* A view, kept on the stack. */
typedef struct {
    unsigned logn;
    const hood_fast_constants *constants;
    hood_fx *l10;    /* the root's spectrum, and the start of all the tree's values */
    hood_fx *inner;  /* n / 4 values of k at each depth: a node's l10 is k times a root of unity */
    hood_fx *scales; /* two for each leaf */
    hood_fx *checksum;  /* minus the sum of all before it */
    uint16_t *residues; /* transforms, n each: f's masked plane, f's mask, then F's two */
} hood_fast_key;

hood_fast_key hood_fast_key_view(const hood_masked_key *key);

/* The values of a node that has 2^level slots: 2^(level - 1) of k, or at level 0 two scales. */
static inline hood_fx *hood_fast_node(const hood_fast_key *key, size_t node, unsigned level)
{
    unsigned depth = key->logn - 1 - level;
    size_t rank = node - ((size_t)1 << depth);

    if (level == 0) {
        return key->scales + 2 * rank;
    }
    return key->inner + ((size_t)depth << (key->logn - 2)) + (rank << (level - 1));
}

/* Sets the checksum, once the tree is built. */
void hood_fast_key_seal(const hood_fast_key *key);

/* Gives every value new masks: shares that never changed could be learnt one at a time.
 * Returns whether the checksum holds. A damaged tree could give valid signatures that are skewed.
 */
bool hood_fast_key_refresh(const hood_fast_key *key);

#endif
