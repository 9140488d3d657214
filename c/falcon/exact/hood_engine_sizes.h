/* The exact engine's memory. Use the totals in hood.h. */
#ifndef HOOD_ENGINE_SIZES_H
#define HOOD_ENGINE_SIZES_H

/* The tree is rebuilt for every signature, so the key holds nothing more. */
#define HOOD_ENGINE_KEY_BYTES(degree) 0u

/* For each share: 7.5 binary64 values and one 16-bit sample a coefficient. */
#define HOOD_ENGINE_WORKSPACE_BYTES(degree) (62u * HOOD_SHARES * (degree))

#define HOOD_ENGINE_STACK_BYTES (4096u + 2560u * HOOD_SHARES)

#endif
