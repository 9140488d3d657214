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
