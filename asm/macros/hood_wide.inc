/* Arithmetic on one share of up to four words, modulo 2 to its width. WORDS, an assembler symbol,
 * is the width in use. A place is a base register and a byte offset. */
#include "hood_shares.inc"

sum0    .req r4     @ the running sum
sum1    .req r5
sum2    .req r6
sum3    .req r7
factor0 .req r8
factor1 .req r9
factor2 .req r10
factor3 .req r11
word    .req r3
carry   .req lr

/* Runs `instruction` (ldr or str) on each word of the sum or the factor. */
.macro EACH_WORD instruction, name, base, offset
  .irp k, 0, 1, 2, 3
    .if \k < WORDS
    \instruction \name\k, [\base, #(\offset) + 4*\k]
    .endif
  .endr
.endm

.macro WIPE_WORDS name
  .irp k, 0, 1, 2, 3
    .if \k < WORDS
    mov     \name\k, #0
    .endif
  .endr
.endm

/* sum += or -= the number at a place. */
.macro ACCUMULATE first, later, base, offset
  .irp k, 0, 1, 2, 3
    .if \k < WORDS
    ldr.w   word, [\base, #(\offset) + 4*\k]
      .if \k == 0
    \first  sum\k, sum\k, word
      .else
    \later  sum\k, sum\k, word
      .endif
    .endif
  .endr
.endm

/* sum += factor * the number at a place. */
.macro MULTIPLY_ADD base, offset
  .irp k, 0, 1, 2, 3
    .if \k < WORDS
    ldr.w   word, [\base, #(\offset) + 4*\k]
      .if \k < WORDS - 1
    mov     carry, #0
      .endif
      .irp m, 0, 1, 2, 3
        .irp f, 0, 1, 2, 3
          .if \k + \f == \m && \k == WORDS - 1 && \m < WORDS
    mla     sum\m, factor\f, word, sum\m
          .elseif \k + \f == \m && \m < WORDS
    umaal   sum\m, carry, factor\f, word
          .endif
        .endr
      .endr
    .endif
  .endr
.endm
