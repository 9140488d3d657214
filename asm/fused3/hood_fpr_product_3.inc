/* The frame of three-share multiplication, and what its two forms share. */
#include "hood_fused3.inc"
#include "hood_wide.inc"

/* What hood_fpr3_round_product takes. */
#define TERM_A SLOT(COMMON_SLOTS)       /* the exponent's terms, and in bit 31 of the first the sign */
#define TERM_B SLOT(COMMON_SLOTS + 1)
#define PRODUCT SLOT(COMMON_SLOTS + 2)  /* 2^13 mx my - 1, in arithmetic shares of four words */
#define SPARE SLOT(COMMON_SLOTS + 6)
#define SPARE_2 SLOT(COMMON_SLOTS + 7)
/* The mantissas, in shares of four words: mx 2^11 and my 2^2. */
#define X_MANTISSA SLOT(COMMON_SLOTS + 8)
#define Y_MANTISSA SLOT(COMMON_SLOTS + 12)
#define PRODUCT_SLOTS (COMMON_SLOTS + 16)

#define WIDE(slot, i) ((slot) + 16*(i))
#define WORD(slot, k) [sp, #WIDE(slot, \i) + 4*(k)]

#define ROUND_PRODUCT_WORDS (21 * AND_WORDS + FINISH_WORDS)

    .set    WORDS, 4

/* Stores a share of a fraction, shifted left, in four words. `constant` is zero. */
.macro PUT_FRACTION i, slot, low, high, shift
    lsl     t, \low, #\shift
    str.w   t, WORD(\slot, 0)
    lsr     t, \low, #32 - \shift
    bfi     t, \high, #\shift, #20
    str.w   t, WORD(\slot, 1)
    str.w   constant, WORD(\slot, 2)
    str.w   constant, WORD(\slot, 3)
.endm

/* Ends a zero test of each byte of z, which holds complements: its lowest bit becomes the flag. */
.macro FOLD_BYTES
  .irp span, 4, 2, 1
    .irp i, 0, 1, 2
    ubfx    x\i, z\i, #0, #16
    lsr     y\i, x\i, #\span
    FENCE_REGISTERS
    .endr
    SEC_AND_NARROW
  .endr
.endm

/* Gives a stored fraction its leading one, if `bit` of z is set. */
.macro PUT_LEADING_ONE i, slot, shift, bit
    ldr.w   t, WORD(\slot, 1)
    ubfx    u, z\i, #\bit, #1
    orr     t, t, u, lsl #20 + \shift
    str.w   t, WORD(\slot, 1)
.endm

.macro B2A slot
    add.w   r2, sp, #\slot
    bl      hood_fpr3_b2a_128
.endm

/* Stores share i of the product, from `sum`, and clears the registers and buses. */
.macro PUT_PRODUCT i
    EACH_WORD str.w, sum, sp, WIDE(PRODUCT, \i)
    WIPE_WORDS sum
    WIPE_WORDS factor
    WIPE    word, carry
    FENCE_STORES
.endm
