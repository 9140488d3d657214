#include "hood_asm.inc"

/* See share_words.h. Each call handles one share, so there is nothing to combine within it. */
to      .req r0
from    .req r1
word    .req r2
other   .req r3

FUNCTION share_word_copy
    push    {to, from}      @ makes [sp] public, for FENCE_MEM
    ldr     word, [from]
    str     word, [to]
    FENCE_MEM word          @ this share | the next
    FENCE_ALU to
    pop     {to, from}
    dsb                     @ the flash controller is busy before anyone asks
    bx      lr
END share_word_copy

FUNCTION share_word_differs
    push    {to, from}
    ldr     word, [from]
    ldr     other, [to]
    eor     other, other, word  @ public: zero, unless the flash has failed
    FENCE_MEM word          @ this share | the next
    FENCE_ALU to
    pop     {to, from}
    subs    r0, other, #0
    it      ne
    movne   r0, #1
    bx      lr
END share_word_differs, to, from, word, other
