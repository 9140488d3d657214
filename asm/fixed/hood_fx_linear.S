/* The share-wise gadgets. Contracts: hood_fixed.h.
 * Security:   every intermediate is a function of one share of each operand. Consecutive values
 *             on a bus are different limbs; the carry flag is cleared between the shares. */
#include "hood_fixed.inc"

/* hood_fx_add_scaled(z, x, y, count, weight)
 * Randomness: none. */
z       .req r0
x       .req r1
y       .req r2
count   .req r3
za0     .req r4     @ x's first share, then z's
za1     .req r5
zb0     .req r6     @ the second
zb1     .req r7
y0      .req r8
y1      .req r9
w0      .req r10
w1      .req r11

.macro ADD_SCALED_SHARE sum0, sum1, term0, term1
    ldrd    \term0, \term1, [y], #8
    umlal   \sum0, \sum1, \term0, w0
    mla     \sum1, \term0, w1, \sum1
    mla     \sum1, \term1, w0, \sum1
.endm

FUNCTION hood_fx_add_scaled
    ENTER   r11
    ldrd    w0, w1, [sp, #40]
1:  ldm     x!, {za0, za1, zb0, zb1}
    ADD_SCALED_SHARE za0, za1, y0, y1
    ADD_SCALED_SHARE zb0, zb1, y1, y0     @ order: each limb replaces the other limb
    stm     z!, {za0, za1, zb0, zb1}
    subs    count, count, #1
    bne     1b
    LEAVE   r11
END hood_fx_add_scaled, z, x, y, count, za0, za1, zb0, zb1, y0, y1, w0, w1

/* hood_fx_butterfly(x, y, count)
 * Randomness: none. */
x       .req r0
y       .req r1
count   .req r2
xa0     .req r3
xa1     .req r4
xb0     .req r5
xb1     .req r6
ya0     .req r7
ya1     .req r8
yb0     .req r9
yb1     .req r10
t0      .req r11
t1      .req r12

.macro BUTTERFLY_SHARE x0, x1, y0, y1, low, high
    subs    \low, \x0, \y0
    sbc     \high, \x1, \y1
    adds    \x0, \x0, \y0
    adc     \x1, \x1, \y1
    strd    \low, \high, [y], #8
.endm

FUNCTION hood_fx_butterfly
    ENTER   r11
1:  ldm     x, {xa0, xa1, xb0, xb1}
    ldm     y, {ya0, ya1, yb0, yb1}
    BUTTERFLY_SHARE xa0, xa1, ya0, ya1, t0, t1
    subs    count, count, #1            @ order: parts the two shares' carries
    BUTTERFLY_SHARE xb0, xb1, yb0, yb1, t1, t0    @ order: each limb replaces the other limb
    stm     x!, {xa0, xa1, xb0, xb1}
    cmp     count, #0
    bne     1b
    LEAVE   r11
END hood_fx_butterfly, x, y, count, xa0, xa1, xb0, xb1, ya0, ya1, yb0, yb1, t0, t1

/* hood_fx_refresh(x, count)
 * Randomness: 2 words an element. */
x       .req r0
count   .req r1
m0      .req r2
m1      .req r3
za0     .req r4
za1     .req r5
zb0     .req r6
zb1     .req r7

FUNCTION hood_fx_refresh
    ENTER   r7
1:  DRAW    m0, 2, za0, za1
    ldm     m0, {m0, m1}
    ldm     x, {za0, za1, zb0, zb1}
    adds    za0, za0, m0
    adcs    za1, za1, m1
    subs    count, count, #1            @ order: parts the two shares' carries
    subs    zb0, zb0, m0
    sbcs    zb1, zb1, m1
    stm     x!, {za0, za1, zb0, zb1}
    WIPE    m0, m1, za0, za1, zb0, zb1      @ this element | a refill, which saves the registers
    cmp     count, #0
    bne     1b
    LEAVE   r7
END hood_fx_refresh, x, count, m0, m1, za0, za1, zb0, zb1
