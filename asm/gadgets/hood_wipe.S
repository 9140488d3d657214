#include "hood_asm.inc"

/* hood_wipe(memory, bytes)
 * Security: each store overwrites one word, so one share, with zero. Nothing is loaded. */
memory .req r0
bytes  .req r1
zero   .req r2
zero2  .req r3

FUNCTION hood_wipe
    WIPE    zero, zero2
1:  cbz     bytes, 4f                   @ single bytes, until aligned or when few are left
    tst     memory, #3
    bne     3f
    subs    bytes, #16
    blo     2f
5:  stm     memory!, {zero, zero2}
    stm     memory!, {zero, zero2}
    subs    bytes, #16
    bhs     5b
2:  adds    bytes, #16
6:  cmp     bytes, #4
    blo     7f
    str     zero, [memory], #4
    subs    bytes, #4
    b       6b
7:  cbz     bytes, 4f
3:  strb    zero, [memory], #1
    subs    bytes, #1
    b       1b
4:  bx      lr
END hood_wipe, memory, bytes, zero, zero2

/* hood_wipe_stack(bytes)
 * It pushes, so that a stack limit or guard sees the depth that it reaches. */
bytes .req r0
frame .req r12

FUNCTION hood_wipe_stack
    mov     frame, sp
    WIPE    r1, r2                      @ what is pushed
1:  push    {r1, r2}
    push    {r1, r2}
    subs    bytes, #16
    bhi     1b
    mov     sp, frame
    WIPE    r3, frame                   @ erasure, not a fence: r3 may hold what C left there
    bx      lr
END hood_wipe_stack, bytes, frame
