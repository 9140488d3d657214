/* For gadgets of any share count: walking over the shares, and keeping them apart. */
#ifndef HOOD_SHARES_INC
#define HOOD_SHARES_INC

#include "hood_asm.inc"

#if HOOD_SHARES == 2
#define SHARE_INDICES 0, 1
#elif HOOD_SHARES == 3
#define SHARE_INDICES 0, 1, 2
#else
#define SHARE_INDICES 0, 1, 2, 3
#endif

/* Pairs of shares i < j are numbered in this order: 01, 02, 12, 03, 13, 23. */
#define PAIRS (HOOD_SHARES * (HOOD_SHARES - 1) / 2)
#define PAIR(i, j) ((j) * ((j) - 1) / 2 + (i))

/* Random words in a Boolean sharing of zero: HOOD_ZERO_WORDS. */
#if HOOD_SHARES == 3
#define ZERO_WORDS 2
#else
#define ZERO_WORDS PAIRS
#endif

/* One share | the next. Drives the operand and result buses, the flags, the store path, the load
 * path and `register` with `public`, through the free word below the stack pointer. */
.macro FENCE_SHARE register, public
    cmp     \public, \public
    str     \public, [sp, #-4]
    ldr     \register, [sp, #-4]
.endm

/* The same for the load path alone, with a word of code, and for the store path alone. */
.macro FENCE_LOAD register
    ldr.w   \register, [pc, #0]
.endm

.macro FENCE_STORE public
    str     \public, [sp, #-4]
.endm

/* Drives the accumulator bus as well as the other ALU buses, and overwrites `register`. */
.macro FENCE_MAC register, public
    mla     \register, \public, \public, \public
.endm

#endif
