#include "hood_asm.inc"

/* hood_planes_add(x, y, skew) at two shares: x += y, in 32 lanes.
 * Security:   first order, if the masks of x and y are jointly uniform. The carry starts under a
 *             fresh word and keeps a mask independent of both, so at each plane a, b and the carry
 *             are under three independent words, and any two values under different sums of them
 *             may meet. Plane j of the sum is under plane j of x's mask plus lower terms, so the
 *             masks stay jointly uniform.
 * Randomness: one word.
 * Method:     with p = a ^ b and e = a ^ carry, the next carry is a ^ (p & e). Share i of p & e is
 *             (p[i] & e[0]) ^ (~p[i] & e[1]), which needs no mask of its own. */
x    .req r0
y    .req r1
skew .req r2
end  .req r3
u0   .req r4        @ u and v take turns as the carry and as a
u1   .req r5
v0   .req r6
v1   .req r7
p0   .req r8        @ b, then p
p1   .req r9
s0   .req r12       @ the sum
s1   .req lr

/* One plane. The carry comes in c, which becomes e, and goes out in a. */
.macro FULL_ADDER c0, c1, a0, a1
    ldr     \a0, [x]                    @ order: the shares of a and of b are never neighbours
    ldr     p0, [y], #8
    ldr     \a1, [x, #4]
    ldr     p1, [y, #-4]
    ror     p0, p0, skew
    eor     p0, \a0, p0
    ror     p1, p1, skew
    eor     p1, \a1, p1
    eor     s1, p1, \c1
    str     s1, [x, #4]
    eor     \c1, \c1, \a1
    FENCE_STORE skew                    @ s[1] | s[0]
    eor     s0, p0, \c0
    str     s0, [x], #8
    eor     \c0, \c0, \a0               @ order: e[1] must not be the result before p[0] & e[0]
    and     s0, p0, \c0
    eor     \a0, \a0, s0
    bic     p0, \c1, p0
    eor     \a0, \a0, p0
    FENCE_ALU skew                      @ ~p[0] & e[1] | e[0] and p[1]
    and     \c0, p1, \c0
    eor     \a1, \a1, \c0
    bic     \c1, \c1, p1
    eor     \a1, \a1, \c1
.endm

.macro FENCE_STORE public
    str     \public, [sp]
.endm

FUNCTION hood_planes_add
    push    {r0, r4-r9, lr}
    DRAW    end, 1, u0, u1
    ldr     u0, [end]
    mov     u1, u0
    add     end, x, #32 * 8
1:  FULL_ADDER u0, u1, v0, v1
    FULL_ADDER v0, v1, u0, u1
    cmp     x, end
    bne     1b
    WIPE    s0                          @ this gadget | its caller; the pop clears the rest
    FENCE_STORE skew
    pop     {r0, r4-r9, lr}
    bx      lr
END hood_planes_add, x, y, skew, end, u0, u1, v0, v1, p0, p1, s0, s1
