#include "hood_prefix.inc"

/* SecAdd: hood_b32_add_carry(z, carry, x, y). The paper's Kogge-Stone adder takes ten ANDs, and
 * this one six.
 * Security:   PINI, with transitions: AND_SHARES between fenced share-wise steps. The frame is
 *             wiped.
 * Randomness: 6 ZERO_WORDS.
 * Method:     with c the carry in, g = (x ^ c) & (y ^ c) ^ c is the majority in bit 0 and x & y
 *             above it, so the carry needs no level of its own. */
z     .req r0
carry .req r1
x     .req r2
y     .req r3
work  .req r2       @ later, the product at four shares, where its register is g's

/* The frame: three words for each share. */
#define SUM(i) [sp, #12*(i)]            /* x ^ y ^ c */
#define P(i)   [sp, #12*(i) + 4]
#define G(i)   [sp, #12*(i) + 8]

/* Loads g into yi and p into xi, and merges the product into them. */
.macro MERGE i, span
  .if HOOD_SHARES == 4
    mov     work, z\i
    ldr     x\i, P(\i)
    ldr     y\i, G(\i)
    PREFIX_MERGE x\i, y\i, work, t, \span
    WIPE    work
  .else
    ldr     x\i, P(\i)
    ldr     y\i, G(\i)
    PREFIX_MERGE x\i, y\i, z\i, t, \span
  .endif
.endm

.macro LEVEL span
  .irp i, SHARE_INDICES
    .if \span == 1
    ldr     t, [carry, #4*\i]
    ldr     x\i, SUM(\i)
    and     t, t, #1
    eor     y\i, z\i, t
    eor     x\i, x\i, t
    .else
    MERGE   \i, (\span/2)
    .endif
    str     x\i, P(\i)
    str     y\i, G(\i)
    PREFIX_PACK x\i, y\i, t, \span
    FENCE_SHARE t, z
  .endr
    AND_SHARES
.endm

FUNCTION hood_b32_add_carry
    AND_ENTER 6
    sub     sp, #12*HOOD_SHARES
  .irp i, SHARE_INDICES
    ldr     t, [carry, #4*\i]
    ldr     x\i, [x, #4*\i]
    ldr     y\i, [y, #4*\i]
    and     t, t, #1
    eor     x\i, x\i, t
    eor     y\i, y\i, t
    eor     t, t, x\i
    eor     t, t, y\i
    str     t, SUM(\i)
    FENCE_SHARE t, z
  .endr
    AND_SHARES
  .irp span, 1, 2, 4, 8, 16
    LEVEL   \span
  .endr
    movs    work, #0
  .irp i, SHARE_INDICES
    ldr     t, G(\i)
    lsr     z\i, z\i, #16
    eor     y\i, t, z\i, lsl #16        @ the last merge: bit k is the carry out of bit k
    ldr     x\i, SUM(\i)
    eor     x\i, x\i, y\i, lsl #1
    lsr     y\i, y\i, #31
    str     x\i, [z, #4*\i]
    str     y\i, [carry, #4*\i]
    str     work, SUM(\i)
    str     work, P(\i)
    str     work, G(\i)
    FENCE_LOAD t
    FENCE_ALU z
  .endr
    add     sp, #12*HOOD_SHARES
    AND_LEAVE
END hood_b32_add_carry, z, carry, x, y, work
