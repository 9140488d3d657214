#include "hood_asm.inc"

/* A two-share AND that needs each of its fences, and each marked order of operands.
 * careful_and(z, x, y, rnd): t = y ^ r, then z[i] = (x[i] & t) ^ (~x[i] & r). */
z   .req r0
x   .req r1
y   .req r2
r   .req r3
t   .req r12
s   .req r4
u   .req r5

.macro HALF i
    FENCE_MEM s
    FENCE_ALU z
    ldr     s, [x, #4 * \i]
    bic     u, r, s
    and     s, s, t         @ order
    eor     s, u, s         @ order
    str     s, [z, #4 * \i]
    WIPE    u
.endm

FUNCTION careful_and
    push    {z, s, u}
    ldr     r, [r]
    ldr     s, [y]
    eor     t, s, r
    FENCE_MEM s
    ldr     s, [y, #4]
    eor     t, t, s         @ order
    HALF    0
    HALF    1
    WIPE    r, t
    FENCE_MEM s
    FENCE_ALU z
    pop     {z, s, u}
    bx      lr
END careful_and, z, x, y, r, t, s, u
