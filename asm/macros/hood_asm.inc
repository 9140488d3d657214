/* What every assembly file starts from: framing, fences and mask draws. */
#include "hood_config.h"

    .syntax unified
    .thumb

/* Opens a global function, in a section of its own so that the linker can drop it. */
.macro FUNCTION name
    .section .text.\name, "ax", %progbits
    .balign 4
    ENTRY   \name
.endm

/* A further global entry point of the open function. */
.macro ENTRY name
    .global \name
    .type   \name, %function
    .thumb_func
\name:
.endm

/* Closes a function, and releases its register names. */
.macro END name, registers:vararg
    .ltorg
    .subsection 1               @ behind DRAW's refills, so that they count
    .size   \name, . - \name
    .subsection 0
    RELEASE \registers
.endm

.macro RELEASE registers:vararg
  .ifnb \registers
    .irp register, \registers
    .unreq  \register
    .endr
  .endif
.endm

/* Zeroes registers, and so the result bus. The operand buses and the flags keep their values. */
.macro WIPE registers:vararg
    .irp register, \registers
    mov     \register, #0
    .endr
.endm

/* Drives both operand buses and the result bus with a public register. */
.macro FENCE_ALU public
    orr     \public, \public, \public
.endm

/* Drives the load path, the store path and `register` with [sp], which must be public. */
.macro FENCE_MEM register
    ldr     \register, [sp]
    str     \register, [sp]
.endm

/* Points `masks` at fresh words, valid until the next draw. Clobbers the two scratch registers and
 * the flags, and nothing else. A refill runs C, so no register may hold a share, and sp must be a
 * multiple of 4. All three registers are among r0-r12. */
.macro DRAW masks, words, pool, unused
    movw    \pool, #:lower16:hood_rand_pool
    movt    \pool, #:upper16:hood_rand_pool
.Ldraw\@:
    ldr     \unused, [\pool]
    subs    \unused, \unused, #4 * (\words)
    bmi     .Lrefill\@
    str     \unused, [\pool], #4
    add     \masks, \pool, \unused
    .subsection 1
.Lrefill\@:
    push    {lr}
    bl      hood_rand_refill_saving
    pop     {lr}
    b       .Ldraw\@
    .subsection 0
.endm
