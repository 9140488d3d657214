#include "hood_asm.inc"
#include "hood_carry64.inc"
#include "hood_horner.h"

/* hood_horner(z, x, scale, c) at two shares: thirteen steps y = c - floor(x * y / 2^64).
 * Method:     y has 128-bit shares. Each step multiplies, adds the exact carry of the low halves to
 *             the high ones, and widens those again.
 * Randomness: ten words: two 128-bit masks that take turns as r, and w and m for CARRY64.
 * Security:   1-PINI. The product's shares are r + x[0] * y and -r + x[1] * y, with r added first.
 *             They depend on y's value but not on its mask, so once a step is over, the mask that
 *             y came in under is independent of all that is live, and serves the next step. So do
 *             w and m. The new y is under r: its low half under r's high half, and the reverse.
 *             Nothing here is statistical. */

/* The frame. [sp] is public. */
#define Y           4                   /* two shares of four words */
#define FACTOR      (Y + 32)            /* x, then scale */
#define NEXT        (FACTOR + 4)        /* the next coefficient */
#define STEPS       (NEXT + 4)
#define MASK        (STEPS + 4)         /* r, then the one that y is under */
#define CARRY_MASKS (MASK + 8)
#define OUT         (CARRY_MASKS + 4)   /* the arguments, as pushed */
#define SCALE       (OUT + 8)

a0    .req r0       @ share 0 of the product
a1    .req r1
a2    .req r2
a3    .req r3
b0    .req r4       @ share 1
b1    .req r5
b2    .req r6
b3    .req r7
x0    .req r8       @ one share of the factor
x1    .req r9
x2    .req r10
x3    .req r11
limb  .req r12      @ of y
carry .req lr
/* Once the product is made: */
w     .req r8
m     .req r9
g     .req r10
t     .req r11
sign  .req r12
zero  .req lr

/* s += x * the share of y at `at`, modulo 2^128. `carry` is added too, and comes back as zero.
 * Limbs of y's two shares follow each other only at different positions. */
.macro ACCUMULATE s0, s1, s2, s3, at
    ldr     limb, [sp, #\at]
    umaal   \s0, carry, x0, limb
    umaal   \s1, carry, x1, limb
    umaal   \s2, carry, x2, limb
    add     \s3, \s3, carry
    mla     \s3, x3, limb, \s3
    ldr     limb, [sp, #\at + 4]
    mov     carry, #0
    umlal   \s1, carry, x0, limb
    umaal   \s2, carry, x1, limb
    add     \s3, \s3, carry
    mla     \s3, x2, limb, \s3
    ldr     limb, [sp, #\at + 8]
    umlal   \s2, \s3, x0, limb
    mla     \s3, x1, limb, \s3
    ldr     limb, [sp, #\at + 12]
    mla     \s3, x0, limb, \s3
    mov     carry, #0
.endm

FUNCTION hood_horner
    push    {r0-r2, r4-r11, lr}
    sub     sp, #OUT
    DRAW    x0, 10, x1, x2
    str     r0, [sp]
    str     r1, [sp, #FACTOR]
    ldrd    a0, a1, [r3], #8
    mov     x1, #HOOD_HORNER_TERMS
    strd    r3, x1, [sp, #NEXT]
    add     x1, x0, #16
    add     x2, x0, #32
    strd    x0, x1, [sp, #MASK]
    str     x2, [sp, #CARRY_MASKS]
    ldm     x1, {b0-b3}                 @ y = c[0]
    mov     zero, #0
    subs    a0, a0, b0
    sbcs    a1, a1, b1
    sbcs    a2, zero, b2
    sbc     a3, zero, b3
    add     x0, sp, #Y
    stm     x0, {a0-b3}
    WIPE    a0, a1, a2, a3, b0, b1, b2, b3

.Lstep:
    ldr     carry, [sp, #FACTOR]
    ldr     limb, [sp, #MASK]
    ldm     carry, {x0-x3}
    ldm     limb, {a0-a3}
    mov     carry, #0
    mvn     b0, a0                      @ -r, once the first carry is added
    mvn     b1, a1
    mvn     b2, a2
    mvn     b3, a3
    ACCUMULATE a0, a1, a2, a3, Y
    ACCUMULATE a0, a1, a2, a3, Y + 16
    ldr     limb, [sp, #FACTOR]
    WIPE    x0, x1, x2                  @ x[0] | x[1]
    FENCE_INTO x3, carry
    add     limb, limb, #16
    mov     carry, #1
    ldm     limb, {x0-x3}
    ACCUMULATE b0, b1, b2, b3, Y
    ACCUMULATE b0, b1, b2, b3, Y + 16

    ldr     sign, [sp, #CARRY_MASKS]
    WIPE    g                           @ the product | its carry
    FENCE_INTO t, zero
    ldrd    w, m, [sign]
    CARRY64 g, a0, a1, b0, b1, w, m, t, zero

    /* The carry is g + m - 2gm. Share 1 gains m, and share 0 gains g, or loses it if m is set. */
    lsr     g, g, #31
    FENCE_ALU zero                      @ g | m
    asr     sign, m, #31
    subs    b2, b2, sign
    sbc     b3, b3, sign
    eor     a2, a2, sign                @ order: different limbs of the two shares are independent
    eor     a3, a3, sign
    FENCE_ALU zero                      @ m | g
    adds    a2, a2, g
    adc     a3, a3, #0
    FENCE_INTO g, zero                  @ g | m
    eor     a2, a2, sign
    eor     a3, a3, sign

    ldr     t, [sp, #STEPS]
    WIPE    a0, a1, b0, b1, w, m, sign
    subs    t, t, #1
    beq     .Ldone
    ldr     g, [sp, #NEXT]
    ldrd    x0, x1, [sp, #MASK]
    ldrd    b0, b1, [g], #8
    strd    g, t, [sp, #NEXT]
    strd    x1, x0, [sp, #MASK]
    cmp     t, #1
    itt     eq
    ldreq   t, [sp, #SCALE]
    streq   t, [sp, #FACTOR]

    /* The value is below 2^63, so its shares wrap if either top bit is set. With u the low half of
     * r, the upper halves are u and -(u + wrap). Both shares are negated, and c is added to one. */
    ldrd    a0, a1, [x0]                @ u
    subs    b0, b0, a2
    sbcs    b1, b1, a3
    sbcs    x0, zero, a0
    sbc     x1, zero, a1
    strd    b0, b1, [sp, #Y]
    strd    x0, x1, [sp, #Y + 8]
    adds    x0, a0, a3, lsr #31
    adc     x1, a1, #0
    adds    a0, a0, #1
    adc     a1, a1, #0
    FENCE_ALU zero                      @ share 0's top bit | share 1's
    asr     sign, b3, #31
    uadd8   sign, sign, sign
    FENCE_ALU zero
    sel     x2, a0, x0
    sel     x3, a1, x1
    FENCE_ALU zero                      @ u | u + wrap
    subs    b2, zero, b2
    sbcs    b3, zero, b3
    sbcs    x2, x2, #0
    sbc     x3, x3, #0
    strd    b2, b3, [sp, #Y + 16]
    strd    x2, x3, [sp, #Y + 24]
    uadd8   sign, zero, zero            @ clears the GE flags
    b       .Lstep

.Ldone:
    ldr     t, [sp, #OUT]
    strd    a2, a3, [t]
    strd    b2, b3, [t, #8]
    WIPE    a2, a3                      @ this gadget | its caller; the pop clears the rest
    add     t, sp, #Y
    stm     t!, {a0-a3}
    stm     t, {a0-a3}
    FENCE_ALU zero
    mla     t, zero, zero, zero         @ the accumulator buses
    umaal   a0, a1, zero, zero
    add     sp, #OUT + 12
    pop     {r4-r11, pc}
END hood_horner, a0, a1, a2, a3, b0, b1, b2, b3, x0, x1, x2, x3, limb, carry, w, m, g, t, sign, zero
