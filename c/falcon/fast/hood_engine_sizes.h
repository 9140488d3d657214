/* The fast engine's memory. Use the totals in hood.h. */
#ifndef HOOD_ENGINE_SIZES_H
#define HOOD_ENGINE_SIZES_H

/* The tree (4 or 4.25 values of 16 bytes a coefficient, and a checksum), then f and F modulo q. */
#define HOOD_ENGINE_KEY_BYTES(degree) (((degree) > 512 ? 76u : 72u) * (degree) + 16u)

/* Four planes of halfwords, and two spectra. */
#define HOOD_ENGINE_WORKSPACE_BYTES(degree) (40u * (degree))

#define HOOD_ENGINE_STACK_BYTES 7168u

#endif
