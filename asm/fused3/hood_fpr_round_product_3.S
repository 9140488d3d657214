#include "hood_fpr_product_3.inc"

/* The second half of three-share multiplication: A2B of the product's upper 64 bits, with a zero
 * test of the lower 64, then normalising and rounding (SecFPR).
 * Security:   2-PINI: ANDs and share-wise blocks only.
 * Randomness: ROUND_PRODUCT_WORDS.
 * Method:     the three arithmetic shares are a Boolean sharing of their own XOR, s. Their sum is
 *             s + 2 c, where c is their majority. The missing 1 is the adder's carry in, so the
 *             lower half is zero just when all of it propagates. */
#define SPILL SPARE         /* the majority of the word before */
#define LOW_G LOW           /* the pairs of the lower half */
#define LOW_P HIGH
#define FIRST_G LOW         /* the first pair of each nibble */
#define FIRST_P HIGH
#define LOW_ZERO FLAGS      /* bit 29 */

/* z = the majority of the three bare words xi: the cross terms of AND_SHARES, one to a chain. */
.macro HALF_CHAIN c, i, j
    eor     t, \c, x\j
    and     t, x\i, t
    bic     \c, \c, x\i
    eor     \c, \c, t
    FENCE_CHAIN
.endm

.macro MAJORITY
    THREE_MASKS
    HALF_CHAIN z0, 2, 0
    HALF_CHAIN z1, 0, 1
    HALF_CHAIN z2, 1, 2
.endm

/* PAIR_CARRIES of s + 2 c, for words k and k + 1. */
.macro HALF k, g
    MAJORITY
  .irp i, 0, 1, 2
    lsl     u, z\i, #1
    .if \k > 0
    ldr.w   t, AT(SPILL)
    orr     u, u, t, lsr #31
    .endif
    str.w   u, AT(SUM)
    str.w   z\i, AT(SPILL)
    mov.w   y\i, x\i
    ldr.w   x\i, WORD(PRODUCT, \k+1)
    FENCE_STORES
  .endr
    MAJORITY
  .irp i, 0, 1, 2
    WEAVE   y\i, x\i
    str.w   x\i, AT(\g)
    ldr.w   u, AT(SPILL)
    ldr.w   x\i, AT(SUM)
    .if \k == 0
    str.w   z\i, AT(SPILL)
    .endif
    lsr     u, u, #31
    orr     u, u, z\i, lsl #1
    WEAVE   x\i, u
    str.w   u, AT(SUM)
    FENCE_STORES
  .endr
    PAIR_CARRIES \g, SUM, \g
.endm

FUNCTION hood_fpr3_round_product
    str.w   lr, [sp, #LINK]
  .irp i, 0, 1, 2
    ldr.w   x\i, WORD(PRODUCT, 0)
    ldr.w   t, [sp, #PUBLIC]
  .endr
    HALF    0, LOW_G
  .irp i, 0, 1, 2
    str.w   z\i, AT(LOW_P)
    ldr.w   x\i, WORD(PRODUCT, 2)
    FENCE_STORES
  .endr
    HALF    2, G

    /* ---- Pairs into nibbles, of all four words at once: lane k is word k. */
  .irp i, 0, 1, 2
    ldr.w   y\i, AT(LOW_G)
    ldr.w   x\i, AT(G)
    ldr.w   u, AT(LOW_P)
    EXCHANGE y\i, x\i, 2, 0x33333333
    str.w   y\i, AT(FIRST_G)
    str.w   x\i, AT(G)
    EXCHANGE u, z\i, 2, 0x33333333
    str.w   u, AT(FIRST_P)
    mov.w   x\i, z\i
    FENCE_STORES
  .endr
    SEC_AND
  .irp i, 0, 1, 2
    ldr.w   t, AT(G)
    ldr.w   y\i, AT(FIRST_P)
    eor     t, t, z\i
    str.w   t, AT(G)
    FENCE_STORES
  .endr
    SEC_AND
    LANE_PREFIXES 4

    /* ---- Across the lanes: word 0 into word 1 and word 2 into word 3, then lower into upper. */
    mov     constant, #0x11111111
  .irp i, 0, 1, 2
    MERGE_LEVEL \i, 16
    and     y\i, y\i, #0x50000000
    and     t, x\i, #0x50000000
    lsr     t, t, #28
    orr     t, t, y\i, lsr #27
    mul     y\i, t, constant
    and     x\i, x\i, #UPPER(1)
    orr     x\i, x\i, x\i, lsr #1
    FENCE_STORES
  .endr
    SEC_AND
  .irp i, 0, 1, 2
    ldr.w   x\i, AT(P)
    ldr.w   y\i, AT(G)
    PREFIX_MERGE x\i, y\i, z\i, t, 1
    str.w   y\i, AT(G)
    str.w   x\i, AT(LOW_ZERO)
    eor     y\i, y\i, x\i
    sbfx    y\i, y\i, #29, #1           @ the carry into the upper half
    FENCE_STORES
  .endr
    SEC_AND

    /* ---- Back down, in the upper half: carries into nibbles, into pairs, into bits. */
  .irp i, 0, 1, 2
    ldr.w   t, AT(G)
    eor     t, t, z\i
    and     x\i, y\i, #4
    ldr.w   y\i, AT(FIRST_P)
    orr     x\i, x\i, t, lsl #4
    lsr     t, t, #30
    bfi     x\i, t, #3, #1
    FENCE_LOADS
  .endr
    SEC_AND
  .irp i, 0, 1, 2
    ldr.w   t, AT(FIRST_G)
    ldr.w   y\i, AT(EVEN)
    eor     t, t, z\i
    and     t, t, #0xCCCCCCCC
    and     x\i, x\i, #0xCCCCCCCC
    orr     x\i, t, x\i, lsr #2
    FENCE_LOADS
  .endr
    SEC_AND

    /* ---- The leading one is bit 54 or 53. If 53, shift left once. */
  .irp i, 0, 1, 2
    ldr.w   u, AT(ODD)
    eor     y\i, y\i, x\i
    eor     u, u, z\i
    WEAVE   y\i, u
    str.w   y\i, AT(LOW)
    str.w   u, AT(HIGH)
    sbfx    x\i, u, #22, #1
    FIRST   \i, mvn x\i, x\i
    eor     y\i, y\i, y\i, lsl #1
    FENCE_STORES
  .endr
    SEC_AND
  .irp i, 0, 1, 2
    ldr.w   t, AT(LOW)
    ldr.w   y\i, AT(HIGH)
    eor     z\i, z\i, t
    str.w   z\i, AT(LOW)
    eor     y\i, y\i, y\i, lsl #1
    eor     y\i, y\i, t, lsr #31
    FENCE_STORES
  .endr
    SEC_AND

    /* Now bit 2 is the fraction's last, bit 1 the rounding bit, and bit 0 sticky. */
  .irp i, 0, 1, 2
    ldr.w   y\i, AT(HIGH)
    ldr.w   u, AT(LOW)
    ldr.w   t, AT(LOW_ZERO)
    eor     x\i, y\i, z\i
    ubfx    z\i, y\i, #22, #1
    bfi     z\i, u, #12, #3
    lsr     t, t, #29
    FIRST   \i, mvn t, t
    bfi     z\i, t, #13, #1
    lsr     t, x\i, #22
    bfi     z\i, t, #30, #1
    lsr     u, u, #1
    bfi     z\i, u, #31, #1
    lsr     u, u, #1
    orr     u, u, x\i, lsl #30
    str.w   u, AT(LOW)
    ubfx    t, x\i, #2, #20
    ldr.w   x\i, AT(TERM_A)
    ldr.w   y\i, AT(TERM_B)
    and     u, x\i, #1 << 31
    orr     t, t, u
    str.w   t, AT(HIGH)
    ubfx    x\i, x\i, #20, #11
    FENCE_STORES
  .endr
    ldr.w   lr, [sp, #LINK]
    b.w     hood_fpr3_finish
END hood_fpr3_round_product
