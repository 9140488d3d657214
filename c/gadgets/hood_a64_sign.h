/* The sign of an arithmetic sharing, for less than a whole conversion. */
#ifndef HOOD_A64_SIGN_H
#define HOOD_A64_SIGN_H

#include "hood_gadgets.h"

/* The flag x < 0, in two's complement. The rules of hood_gadgets.h apply. */
void hood_a64_sign(hood_b32 *flag, const hood_a64 *x);

#endif
