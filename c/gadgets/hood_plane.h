/* Share planes: an array of secrets held as HOOD_SHARES arrays, one for each share.
 *
 * A hood_plane_* routine is given one share of each secret and scrubs the core before it returns,
 * so calls for different shares may follow each other. They must not reuse each other's memory
 * unless it is wiped in between. Counts are at least 1, and bytes need no alignment. */
#ifndef HOOD_PLANE_H
#define HOOD_PLANE_H

#include "hood_gadgets.h"

void hood_plane_copy(void *z, const void *x, size_t words);

/* z = x op y. z may be x or y. The last two work on halfwords, modulo 2^16. */
void hood_plane_xor(void *z, const void *x, const void *y, size_t words);
void hood_plane_add16(void *z, const void *x, const void *y, size_t words);
void hood_plane_sub16(void *z, const void *x, const void *y, size_t words);

/* *sum ^= the CRC-32/MPEG-2 of little-endian words, from the public state `start`. It is linear,
 * so the CRCs of Boolean shares are shares of the CRC. */
void hood_plane_crc(uint32_t *sum, uint32_t start, const void *x, size_t words);

/* z[k] += the sum over j of diagonals[n + k - j] x[j], modulo 2^16. n is a multiple of 4. */
#define HOOD_PLANE_TOEPLITZ_MAX 32
void hood_plane_toeplitz(uint16_t *z, const uint16_t *diagonals, const uint16_t *x, size_t n);

/* One element, to or from planes that are `stride` bytes apart. These are share-wise, and so PINI.
 * A byte is sign-extended, which leaves its upper masks non-uniform. */
void hood_b32_from_planes8(hood_b32 *z, const uint8_t *element, size_t stride);
void hood_a32_from_planes16(hood_a32 *z, const uint16_t *element, size_t stride);
void hood_a32_to_planes16(uint16_t *element, size_t stride, const hood_a32 *x);

/* New uniform masks for adjacent planes of `words` each: Boolean, or arithmetic modulo 2^16. NI. */
void hood_planes_refresh(void *planes, size_t words);
void hood_planes16_refresh(void *planes, size_t words);

#endif
