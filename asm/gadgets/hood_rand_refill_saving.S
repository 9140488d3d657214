#include "hood_asm.inc"

/* DRAW's slow path: hood_rand_refill, keeping r0-r12 and aligning the stack for C. */
frame .req r4

FUNCTION hood_rand_refill_saving
    push    {r0-r3, frame, r12, lr}
    mov     frame, sp
    bic     r0, frame, #7
    mov     sp, r0
    bl      hood_rand_refill
    mov     sp, frame
    pop     {r0-r3, frame, r12, pc}
END hood_rand_refill_saving, frame
