/* Sklansky's carry network on one word, with one AND a level. g marks the groups of bits that
 * generate a carry, and p those that propagate one. A level joins blocks of `span` bits in twos:
 * the upper block takes g ^= p & G and p &= P, where G and P are the lower block's top bits. The
 * lower block is idle, so the AND does the first product in the upper's place and the second in the
 * lower's. Both macros are share-wise, and clobber `spare`. */
#include "hood_and.inc"

/* The bits of the upper blocks, and the top bits of the lower ones. */
#define UPPER(span) ((0xFFFFFFFF / ((1 << (span)) + 1)) << (span))
#define TOPS(span) (~UPPER(span) & (UPPER(span) >> 1))

/* Turns p and g into the two operands of the level's AND. */
.macro PREFIX_PACK p, g, spare, span
  .if \span == 16
    sbfx    \spare, \p, #15, #1
    sbfx    \g, \g, #15, #1
    pkhbt   \g, \spare, \g
    pkhtb   \p, \p, \p, asr #16
  .else
    and     \g, \g, #TOPS(\span)
    and     \spare, \p, #TOPS(\span)
    orr     \g, \spare, \g, lsl #\span
    .if \span > 1
    lsl     \spare, \g, #1
    sub     \g, \spare, \g, lsr #\span - 1  @ each top bit fills its block
    .endif
    and     \p, \p, #UPPER(\span)
    orr     \p, \p, \p, lsr #\span
  .endif
.endm

/* Takes the level's product, which is clobbered, into p and g. */
.macro PREFIX_MERGE p, g, product, spare, span
  .if \span == 16
    lsr     \spare, \product, #16
    eor     \g, \g, \spare, lsl #16
    .ifnb \p
    pkhbt   \p, \p, \product, lsl #16
    .endif
  .else
    and     \spare, \product, #UPPER(\span)
    eor     \g, \g, \spare
    eor     \product, \product, \spare
    bic     \p, \p, #UPPER(\span)
    orr     \p, \p, \product, lsl #\span
  .endif
.endm
