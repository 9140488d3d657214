/* The registers of LANES processors that run one program in step. The includer defines LANES. */
#ifndef CORE_H
#define CORE_H

#include "insn.h"

#define EACH_LANE for (int l = 0; l < LANES; l++)

typedef uint32_t Word[LANES];

typedef struct {
    Word r[REGISTERS];
    Word n, z;    /* N is the top bit of n; Z is set if z is zero */
    Word c, v, q; /* 0 or 1 */
    Word ge;      /* 0xFF in each byte whose GE flag is set */
} Core;

INLINE bool lane_passes(const Core *core, unsigned cond, int l)
{
    bool n = core->n[l] >> 31, z = core->z[l] == 0, c = core->c[l], v = core->v[l], holds;

    switch (cond >> 1) {
    case 0:
        holds = z;
        break;
    case 1:
        holds = c;
        break;
    case 2:
        holds = n;
        break;
    case 3:
        holds = v;
        break;
    case 4:
        holds = c && !z;
        break;
    case 5:
        holds = n == v;
        break;
    default:
        holds = n == v && !z;
    }
    return holds != (cond & 1);
}

#endif
