/* What an application owes the library. hood.emulator.Library serves each breakpoint. */
    .syntax unified
    .thumb

.macro SERVED_BY_HOST name, request
    .section .text.\name, "ax", %progbits
    .weak   \name
    .type   \name, %function
    .thumb_func
\name:
    bkpt    \request
    bx      lr
    .size   \name, . - \name
.endm

    SERVED_BY_HOST hood_entropy, 1
    SERVED_BY_HOST hood_replay_bytes, 2

/* Takes hood_rand_fill's place when the host turns masks off. */
out     .req r0
blocks  .req r1
zero    .req r2

    .section .text.harness_fill_zeros, "ax", %progbits
    .type   harness_fill_zeros, %function
    .thumb_func
harness_fill_zeros:
    movs    zero, #0
1:  .rept 16
    str     zero, [out], #4
    .endr
    subs    blocks, #1
    bhi     1b
    bx      lr
    .size   harness_fill_zeros, . - harness_fill_zeros
