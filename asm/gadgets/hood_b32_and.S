#include "hood_and.inc"

/* SecAnd: hood_b32_and(z, x, y), and hood_b32_and_array(z, x, y, count).
 * Security:   PINI, with transitions: see AND_SHARES.
 * Randomness: ZERO_WORDS for each AND. */
z .req r0
x .req r1
y .req r2

.macro AND_ELEMENT
  .irp i, SHARE_INDICES
    ldr     x\i, [x, #4*\i]
    ldr     y\i, [y, #4*\i]
    FENCE_LOAD t
  .endr
    AND_SHARES
  .irp i, SHARE_INDICES
    str     z\i, [z, #4*\i]
    FENCE_STORE z
  .endr
.endm

FUNCTION hood_b32_and
    AND_ENTER 1
    AND_ELEMENT
    AND_LEAVE
END hood_b32_and

/* Registers keep their share index from one element to the next, so they need no wiping. A refill
 * would push them, though, so this draws by hand, and wipes them only then. */
FUNCTION hood_b32_and_array
    push    {r3, AND_SAVED, lr}         @ [sp] counts the elements that are left
1:  ldr     t, =hood_rand_pool
    ldr     masks, [t]
    subs    masks, masks, #4*ZERO_WORDS
    bmi     2f
    str     masks, [t], #4
    add     masks, masks, t
    AND_ELEMENT
  .irp pointer, z, x, y
    adds    \pointer, #4*HOOD_SHARES
  .endr
    ldr     t, [sp]
    subs    t, t, #1
    str     t, [sp]
    bne     1b
    pop     {r3, AND_SAVED, pc}
2:
  .irp i, SHARE_INDICES
    WIPE    x\i, y\i, z\i
  .endr
    bl      hood_rand_refill_saving
    b       1b
END hood_b32_and_array, z, x, y
