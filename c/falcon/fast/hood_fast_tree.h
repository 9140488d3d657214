/* The tree below the root, built under masking. d is as in hood_fast_tables.h. */
#ifndef HOOD_FAST_TREE_H
#define HOOD_FAST_TREE_H

#include "hood_fast_key.h"

/* The format of d at a level. It holds values up to twice the number of slots. */
#define HOOD_FAST_D_FORMAT(level) (61 - (level))

/* 1 / d, in the format of hood_newton_plans[level], for d within that plan's interval. */
void hood_fast_invert(hood_wide *inverse, const hood_fx *d, unsigned level);

/* Fills in a node and all below it, from its 2^level values of d, which it destroys. */
void hood_fast_grow(const hood_fast_key *key, size_t node, hood_fx *diagonal, unsigned level);

#endif
