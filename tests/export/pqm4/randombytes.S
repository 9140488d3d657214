/* Served by the emulator's `replay` callback. */
    .syntax unified
    .thumb
    .global PQCLEAN_randombytes
    .type   PQCLEAN_randombytes, %function
PQCLEAN_randombytes:
    bkpt    2
    bx      lr
    .size   PQCLEAN_randombytes, . - PQCLEAN_randombytes
