/* The Boolean gadgets that are made of ANDs and selections, and so are PINI. */
#include "hood_gadgets.h"

void hood_b32_or(hood_b32 *z, const hood_b32 *x, const hood_b32 *y)
{
    hood_b32_select(z, x, x, y);
}

void hood_b64_or(hood_b64 *z, const hood_b64 *x, const hood_b64 *y)
{
    hood_b64 both;

    hood_b64_and(&both, x, y);
    hood_b64_xor(z, x, y);
    hood_b64_xor(z, z, &both);
    hood_b64_set(&both, 0);
}
