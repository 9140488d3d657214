#include "hood_asm.inc"
#include "hood_carry64.inc"

/* hood_a64_sign(flag, x) at two shares: flag = all ones if x is negative.
 * Security:   1-PINI; see CARRY64. The shares' top bits go in one after the other, under m.
 * Randomness: two words.
 * Method:     the carry into bit 63 is the carry out of the doubled shares. */
flag .req r0
x    .req r1
zero .req r2
t    .req r3
a0   .req r4
a1   .req r5
b0   .req r6
b1   .req r7
w    .req r8
m    .req r9
top  .req r12       @ bit 31 is that of the first share
g    .req lr

FUNCTION hood_a64_sign
    push    {r0, r4-r9, lr}
    DRAW    t, 2, a0, a1
    mov     zero, #0
    ldrd    a0, top, [x]
    ldrd    w, m, [t]                   @ order: the masks part the two shares
    lsl     a1, top, #1
    orr     a1, a1, a0, lsr #31
    lsl     a0, a0, #1
    FENCE_INTO t, zero                  @ share 0 | share 1
    ldrd    b0, x, [x, #8]
    lsl     b1, x, #1
    orr     b1, b1, b0, lsr #31
    lsl     b0, b0, #1
    FENCE_ALU zero                      @ share 1 | share 0
    CARRY64 g, a0, a1, b0, b1, w, m, t, zero

    eor     g, g, top
    asr     g, g, #31
    str     g, [flag]
    FENCE_INTO top, zero                @ share 0 | share 1
    FENCE_MEM g
    eor     m, m, x
    asr     m, m, #31
    str     m, [flag, #4]
    FENCE_INTO x, zero                  @ this gadget | its caller
    FENCE_MEM m
    pop     {r0, r4-r9, pc}
END hood_a64_sign, flag, x, zero, t, a0, a1, b0, b1, w, m, top, g
