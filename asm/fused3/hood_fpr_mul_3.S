#include "hood_fpr_product_3.inc"

/* SecFprMul at three shares: hood_fpr_mul(z, x, y).
 * Security: 2-PINI, with transitions. The frame is wiped. Both conversions are SNI, so the factors
 *           are independent even if x is y. Share j of the product is a mask, plus the three
 *           partial products of shares j - 1 and j; the masks are a, b and -a - b. As in AND_SHARES,
 *           probes under different masks are independent, and two under one mask need only two
 *           shares of each factor. A lone probe sees at most one share of each. */

/* One partial product | the next. */
.macro FENCE_PRODUCT
    FENCE_MAC carry, masks
    ldr.w   word, [sp, #PUBLIC]
.endm

/* sum += x[i] y[j] + x[j] y[j] + x[j] y[i], and that is share j. */
.macro PRODUCT_SHARE i, j
    FENCE_PRODUCT
    EACH_WORD ldr.w, factor, sp, WIDE(X_MANTISSA, \i)
    MULTIPLY_ADD sp, WIDE(Y_MANTISSA, \j)
    WIPE_WORDS factor
    FENCE_PRODUCT
    EACH_WORD ldr.w, factor, sp, WIDE(X_MANTISSA, \j)
    MULTIPLY_ADD sp, WIDE(Y_MANTISSA, \j)
    FENCE_PRODUCT
    MULTIPLY_ADD sp, WIDE(Y_MANTISSA, \i)
    PUT_PRODUCT \j
.endm

FUNCTION hood_fpr_mul
    OPEN_FRAME PRODUCT_SLOTS, (AND_WORDS + 3*NARROW_WORDS + 8*B2A_WORDS + 8 + ROUND_PRODUCT_WORDS)
    mov.w   lr, r1
    str.w   r2, [sp, #LINK]

    /* ---- Unpack. The first AND starts both zero tests in its low half, a byte for each exponent.
     * In its high half it is a half adder, which makes room for one more term: the exponent is
     * ex + ey - 1023 = (ex ^ ey ^ 1024) + (2 (ex & ey) + 1), modulo 2^11. */
    mov     constant, #0
  .irp i, 0, 1, 2
    ldr.w   u, [sp, #LINK]
    ldr.w   z\i, [lr, #8*\i]
    ldr.w   x\i, [lr, #8*\i + 4]
    ldr.w   y\i, [u, #8*\i + 4]
    ldr.w   u, [u, #8*\i]
    PUT_FRACTION \i, X_MANTISSA, z\i, x\i, 11
    PUT_FRACTION \i, Y_MANTISSA, u, y\i, 2
    eor     t, x\i, y\i
    FIRST   \i, eor t, t, #1 << 30
    str.w   t, AT(TERM_A)
    lsr     t, x\i, #20
    lsr     u, y\i, #20
    FIRST   \i, mvn t, t
    FIRST   \i, mvn u, u
    bfi     x\i, t, #0, #8
    bfi     x\i, u, #8, #8
    lsr     t, t, #3
    lsr     u, u, #3
    bfi     y\i, t, #0, #8
    bfi     y\i, u, #8, #8
    FENCE_STORES
  .endr
    SEC_AND
  .irp i, 0, 1, 2
    ubfx    t, z\i, #19, #12
    SET_BITS \i, t, 1
    str.w   t, AT(TERM_B)
    str.w   masks, [sp, #PUBLIC]
    FENCE_REGISTERS
  .endr
    FOLD_BYTES
  .irp i, 0, 1, 2
    FIRST   \i, mvn z\i, z\i
    PUT_LEADING_ONE \i, X_MANTISSA, 11, 0
    PUT_LEADING_ONE \i, Y_MANTISSA, 2, 8
    FENCE_STORES
  .endr

    /* ---- Multiply, in arithmetic shares. ~a - b for the third mask also subtracts the 1. */
    WIPE_SHARES
    B2A     X_MANTISSA
    B2A     Y_MANTISSA
    EACH_WORD ldr.w, sum, masks, 0
    PRODUCT_SHARE 2, 0
    EACH_WORD ldr.w, sum, masks, 16
    PRODUCT_SHARE 0, 1
    EACH_WORD ldr.w, sum, masks, 0
  .irp k, 0, 1, 2, 3
    mvn     sum\k, sum\k
  .endr
    ACCUMULATE subs.w, sbcs.w, masks, 16
    adds.w  masks, masks, #32
    PRODUCT_SHARE 1, 2

    bl      hood_fpr3_round_product
    CLOSE_FRAME PRODUCT_SLOTS
END hood_fpr_mul
