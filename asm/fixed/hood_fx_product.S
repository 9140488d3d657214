/* Secret products. Contracts: hood_fixed.h.
 * Security:   the sum starts as a fresh, full-width mask, so no partial sum depends on an operand.
 *             A term is a function of one share of each operand; those are independent, since the
 *             operands have no mask in common. Terms are fenced from each other, and a share is
 *             loaded over different limbs of its partner. Hiding is statistical, as for every wide
 *             sharing: within 2^-26 for each operand and for the result.
 * Method:     x y = m m' - m r' + r r' - r m', each term without its partial products below 2^64.
 *             The losses cancel on average, and leave an error of 0.7 units rms. */
#include "hood_fixed.inc"

low     .req r0     @ a term: bits 32 to 63, ...
t0      .req r1     @ ... 64 to 95, ...
source  .req r2     @ y; for a square, x
t1      .req r3     @ ... 96 to 127, ...
t2      .req lr     @ ... and 128 to 159
sum0    .req r4
sum1    .req r5
sum2    .req r6
x0      .req r7
x1      .req r8
x2      .req r9
y0      .req r10
y1      .req r11
y2      .req r12

#define SLOT_Z 0
#define SLOT_X 4
#define SLOT_MASKS 8

/* As ENTER, with z and x saved below. LEAVE's word holds the address of the masks until then. */
.macro PRODUCT_ENTER
    push    {r0, r1, r3-r11, lr}
.endm

.macro PRODUCT_LEAVE
    add     sp, sp, #8
    LEAVE   r11
.endm

/* The previous term | the next. */
.macro FENCE_TERM limbs
    FENCE_ADDER low, t0
    movs    t1, #0
  .if \limbs == 3
    mov     t2, #0
  .endif
.endm

/* sum = sum `op` a * b / 2^64, modulo 2^(32 limbs). The term's registers are zero beforehand. */
.macro TERM limbs, op, carry, a0, a1, a2, b0, b1, b2
    umlal   low, t0, \a0, \b1
    umlal   low, t1, \a1, \b0
    umaal   t0, t1, \a1, \b1
  .if \limbs == 2
    umlal   t0, t1, \a2, \b0
    umlal   t0, t1, \a0, \b2
    mla     t1, \a2, \b1, t1
    mla     t1, \a1, \b2, t1
    \op     sum0, sum0, t0
    \carry  sum1, sum1, t1
  .else
    umlal   t0, t2, \a2, \b0
    umaal   t1, t2, \a2, \b1
    movs    low, #0
    umlal   t0, low, \a0, \b2
    umaal   t1, low, \a1, \b2
    mla     t2, \a2, \b2, t2
    add     t2, t2, low
    \op     sum0, sum0, t0
    \carry  sum1, sum1, t1
    \carry  sum2, sum2, t2
  .endif
.endm

.macro LOAD_LIMBS limb0, limb1, limb2, base, offset
    ldr     \limb0, [\base, #\offset]
    ldr     \limb1, [\base, #\offset + 4]
    ldr     \limb2, [\base, #\offset + 8]
.endm

/* sum += x y. order: the registers rotate, so that a limb never replaces its partner. */
.macro FOUR_TERMS limbs
    ldm     r1, {x0, x1, x2}
    ldm     source, {y0, y1, y2}
    FENCE_ADDER low, t0
    movs    t1, #0
    mov     t2, #0
    TERM    \limbs, adds, adcs, x0, x1, x2, y0, y1, y2
    LOAD_LIMBS y1, y2, y0, source, 12
    FENCE_TERM \limbs
    TERM    \limbs, subs, sbcs, x0, x1, x2, y1, y2, y0
    ldr     low, [sp, #SLOT_X]
    LOAD_LIMBS x1, x2, x0, low, 12
    FENCE_TERM \limbs
    TERM    \limbs, adds, adcs, x1, x2, x0, y1, y2, y0
    ldm     source, {y0, y1, y2}
    FENCE_TERM \limbs
    TERM    \limbs, subs, sbcs, x1, x2, x0, y0, y1, y2
.endm

/* sum = three fresh words, plus the addend in r3 unless that is null. */
.macro WIDE_BEGIN words
    DRAW    x0, \words, sum0, sum1
    str     x0, [sp, #SLOT_MASKS]
    ldm     x0, {sum0, sum1, sum2}
    cbz     r3, 1f
    ldm     r3, {y0, y1, y2}
    adds    sum0, sum0, y0
    adcs    sum1, sum1, y1
    adc     sum2, sum2, y2
1:
.endm

/* Moves the mask into its range, by a change to both shares that depends on its top bit alone. */
.macro WIDE_END
    ldr     source, [sp, #SLOT_MASKS]
    FENCE_TERM 3                        @ the last term | the mask
    ldm     source, {x0, x1, x2}
    ldr     source, [sp, #SLOT_Z]
    and     t1, x2, #0x80000000
    add     t1, t1, #WIDE_FLOOR
    add     x2, x2, t1
    FENCE_ALU source                    @ the mask's top limb | the sum's
    add     sum2, sum2, t1
    stm     source, {sum0, sum1, sum2, x0, x1, x2}
    PRODUCT_LEAVE
.endm

/* hood_fx_mul(z, x, y)
 * Randomness: 2 words. */
FUNCTION hood_fx_mul
    PRODUCT_ENTER
    DRAW    x0, 2, sum0, sum1
    str     x0, [sp, #SLOT_MASKS]
    ldm     x0, {sum0, sum1}
    FOUR_TERMS 2
    ldr     source, [sp, #SLOT_MASKS]
    FENCE_ADDER low, t0                 @ the last term | the mask
    ldm     source, {x0, x1}
    ldr     source, [sp, #SLOT_Z]
    subs    x0, low, x0
    sbc     x1, low, x1
    stm     source, {sum0, sum1, x0, x1}
    PRODUCT_LEAVE
END hood_fx_mul

/* hood_wide_mul_add(z, x, y, addend)
 * Randomness: 3 words. */
FUNCTION hood_wide_mul_add
    PRODUCT_ENTER
    WIDE_BEGIN 3
    FOUR_TERMS 3
    WIDE_END
END hood_wide_mul_add

/* hood_wide_square_add(z, x, addend)
 * Method:     x^2 = r^2 - m w + m s, where s is fresh and below 2^94, and w = s + 2r - m. So m never
 *             meets r. The pair (m, w) hides x within 5 |x| / 2^95. The mean error is -0.8 units.
 * Randomness: 6 words: the result's mask, then s. */
.macro LOAD_BLIND
    ldr     low, [sp, #SLOT_MASKS]
    LOAD_LIMBS y0, y1, y2, low, 12
    lsr     y2, y2, #2
.endm

FUNCTION hood_wide_square_add
    PRODUCT_ENTER
    mov     r3, r2
    mov     source, r1
    WIDE_BEGIN 6
    LOAD_LIMBS x0, x1, x2, source, 12
    FENCE_ADDER low, t0
    movs    t1, #0
    mov     t2, #0
    TERM    3, adds, adcs, x0, x1, x2, x0, x1, x2
    LOAD_BLIND
  .rept 2
    adds    y0, y0, x0
    adcs    y1, y1, x1
    adc     y2, y2, x2
  .endr
    LOAD_LIMBS x1, x2, x0, source, 0    @ order: a limb never replaces its partner
    subs    y0, y0, x1
    sbcs    y1, y1, x2
    sbc     y2, y2, x0
    FENCE_TERM 3
    TERM    3, subs, sbcs, x1, x2, x0, y0, y1, y2
    LOAD_BLIND
    FENCE_TERM 3
    TERM    3, adds, adcs, x1, x2, x0, y0, y1, y2
    WIDE_END
END hood_wide_square_add, low, t0, source, t1, t2, sum0, sum1, sum2, x0, x1, x2, y0, y1, y2
