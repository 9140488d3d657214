#include "hood_asm.inc"

/* hood_slices_borrow(borrow, x, bound, count) at two shares: borrow = (x - borrow < bound).
 * Security:   1-PINI. The borrow is put under a fresh word, and every step leaves it under that
 *             word plus terms that do not depend on it. So it is independent of each slice's mask,
 *             and each value depends on one share of the slice at most.
 * Randomness: one word.
 * Method:     with t the bound's bit, spread, the next borrow is t ^ ((borrow ^ t) & (~x ^ t)).
 *             Share i of that AND is b[0] or b[1], as share i of ~x ^ t chooses. */
out    .req r0
x      .req r1
bound  .req r2
stop   .req r3
b0     .req r4      @ the borrow
b1     .req r5
x0     .req r6
x1     .req r7
u      .req r8
bits0  .req r9      @ what is left of the bound
bits1  .req r10
bits2  .req r12
t      .req lr

FUNCTION hood_slices_borrow
    push    {r0, r4-r10, lr}
    DRAW    u, 1, b0, b1
    ldm     bound, {bits0, bits1, bits2}
    add     stop, x, stop, lsl #3
    ldr     b0, [out]
    ldr     b1, [u]                     @ order: the mask parts the two shares
    ldr     u, [out, #4]
    eor     b0, b0, b1
    eor     b0, b0, u                   @ order: share 0 used bus A, share 1 uses B

1:  ldr     x0, [x], #8
    ldr     u, [sp]                     @ x[0] | x[1], and clears u
    ldr     x1, [x, #-4]
    ldr     bound, [sp]                 @ x[1] | the next x[0]
    sbfx    t, bits0, #0, #1
    mvn     u, t
    eor     b0, b0, t
    eor     x0, u, x0
    bic     u, b1, x0                   @ order: b[1] uses bus A, and b[0] bus B
    and     x0, x0, b0
    eor     x0, u, x0
    FENCE_ALU t                         @ share 0 | share 1
    bic     b1, b1, x1
    and     x1, x1, b0
    eor     b1, b1, x1
    WIPE    b0, x1                      @ b[0] | its successor, and x[1] & b[0] | the next x[1]
    FENCE_ALU t
    eor     b0, x0, t
    WIPE    x0
    lsrs    bits2, bits2, #1
    rrxs    bits1, bits1
    rrx     bits0, bits0
    cmp     x, stop
    bne     1b

    str     b0, [out]
    FENCE_MEM b0                        @ share 0 | share 1
    str     b1, [out, #4]
    FENCE_MEM b1                        @ this gadget | its caller
    pop     {r0, r4-r10, pc}
END hood_slices_borrow, out, x, bound, stop, b0, b1, x0, x1, u, bits0, bits1, bits2, t
