/* Builds sharings from shares that were made apart. */
#ifndef HOOD_GATHER_SHARE_H
#define HOOD_GATHER_SHARE_H

#include "hood_gadgets.h"

/* Moves words[i] into that share of z[i], and zeroes words[i]. count is a multiple of 4, not 0. */
void hood_b32_gather_share(hood_b32 *z, size_t share, uint32_t *words, size_t count);

#endif
