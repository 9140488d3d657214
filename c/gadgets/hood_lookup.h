/* A public table at a secret index, without a secret address. */
#ifndef HOOD_LOOKUP_H
#define HOOD_LOOKUP_H

#define HOOD_LOOKUP_ROWS 21

#ifndef __ASSEMBLER__

#include "hood_gadgets.h"

/* z = the XOR of table[i] over the set bits i of `rows`, under fresh masks. */
void hood_b64_lookup(hood_b64 *z, const hood_b32 *rows, const uint64_t table[HOOD_LOOKUP_ROWS]);

#endif
#endif
