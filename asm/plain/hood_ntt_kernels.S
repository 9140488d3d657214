/* The contracts are in hood_ntt_kernels.h. Branches and addresses depend on sizes alone. */
#include "hood_asm.inc"

/* value = value mod p, for value < 2^30: the quotient is value * reciprocal / 2^44. */
.macro REDUCE value, quotient
    smmul   \quotient, \value, reciprocal
    lsr     \quotient, \quotient, #12
    mls     \value, \quotient, p, \value
.endm

p           .req r0     @ mod, at first
a           .req r1
x           .req r2     @ layer, at first; then the butterfly's lower value's address
reciprocal  .req r3
shift       .req r4     @ takes a reversed 32-bit count to a block's offset in bytes
half        .req r5     @ in bytes
twiddle     .req r6
ratio       .req r7
negated     .req r8     @ p - twiddle
count       .req r9     @ of blocks done
last        .req r10    @ where x stops in this block
low         .req r11
high        .req r12
upper       .req lr     @ the result for the upper place

.macro FORWARD_BUTTERFLY
    mla     upper, high, negated, low
    mla     low, high, twiddle, low
.endm

.macro INVERSE_BUTTERFLY
    mul     upper, low, twiddle
    mla     upper, high, negated, upper
    add     low, low, high
.endm

.macro LAYER butterfly
    push    {r4-r11, lr}
    ldm     x, {shift, half, twiddle, ratio}
    ldrd    p, reciprocal, [r0]
    rsb     shift, shift, #31
    lsls    half, half, #1
    mov     count, #0
    mov     x, #0
1:  add     x, x, a
    sub     negated, p, twiddle
    add     last, x, half
    .balign 4
2:  ldrh.w  high, [x, half]
    ldrh.w  low, [x]
    \butterfly
    REDUCE  upper, high
    REDUCE  low, high
    strh    upper, [x, half]
    strh    low, [x], #2
    cmp     x, last
    bne     2b
    mul     twiddle, twiddle, ratio
    REDUCE  twiddle, high
    add     count, count, #1
    rbit    x, count
    lsrs    x, x, shift
    tst     x, half                 @ the count has carried out of the block number
    beq     1b
    WIPE    high, upper
    pop     {r4-r11, pc}
.endm

FUNCTION hood_ntt_forward_layer
    LAYER   FORWARD_BUTTERFLY
END hood_ntt_forward_layer

FUNCTION hood_ntt_inverse_layer
    LAYER   INVERSE_BUTTERFLY
END hood_ntt_inverse_layer, x, shift, half, twiddle, ratio, negated, count, last, low, high, upper

operand     .req r2     @ the address of b, or the factor itself
left        .req r4     @ values to go
value       .req r5
other       .req r12

.macro POINTWISE second
    push    {left, value}
    movs    left, #1
    lsls    left, left, r3
    ldrd    p, reciprocal, [r0]
1:  ldrh    value, [a]
  .ifc \second, other
    ldrh    other, [operand], #2
  .endif
    mul     value, value, \second
    REDUCE  value, other
    strh    value, [a], #2
    subs    left, left, #1
    bne     1b
    WIPE    other
    pop     {left, value}
    bx      lr
.endm

FUNCTION hood_ntt_multiply
    POINTWISE other
END hood_ntt_multiply

FUNCTION hood_ntt_scale
    POINTWISE operand
END hood_ntt_scale, p, a, operand, reciprocal, left, value, other
