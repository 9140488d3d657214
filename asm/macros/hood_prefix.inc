/* Sklansky's carry network on one word, with one AND a level. g marks the groups of bits that
 * generate a carry, and p those that propagate one. A level joins blocks of `span` bits in twos:
 * the upper block takes g ^= p & G and p &= P, where G and P are the lower block's top bits. The
 * lower block is idle, so the AND does the first product in the upper's place and the second in the
 * lower's. Both macros are share-wise, and clobber `spare`. */
#include "hood_and.inc"

/* The bits of the upper blocks, and the top bits of the lower ones. Several networks can run at
 * once, in `lanes` whose bits alternate. */
#define UPPER(span) ((0xFFFFFFFF / ((1 << (span)) + 1)) << (span))
#define TOPS(span, lanes) (~UPPER(span) & (UPPER(span) >> (lanes)))

/* Turns p and g into the two operands of the level's AND. */
.macro PREFIX_PACK p, g, spare, span, lanes=1
  .if \span == 16 && \lanes == 1
    sbfx    \spare, \p, #15, #1
    sbfx    \g, \g, #15, #1
    pkhbt   \g, \spare, \g
  .else
    and     \g, \g, #TOPS(\span, \lanes)
    and     \spare, \p, #TOPS(\span, \lanes)
    orr     \g, \spare, \g, lsl #\span
    .if \lanes == 1 && \span > 2        @ each top bit fills its block
    lsl     \spare, \g, #1
    sub     \g, \spare, \g, lsr #\span - 1
    .else
      .irp filled, 1, 2, 4, 8
        .if \lanes <= \filled && \filled < \span
    orr     \g, \g, \g, lsr #\filled
        .endif
      .endr
    .endif
  .endif
  .if \span == 16
    pkhtb   \p, \p, \p, asr #16
  .else
    and     \p, \p, #UPPER(\span)
    orr     \p, \p, \p, lsr #\span
  .endif
.endm

/* Takes the level's product, which is clobbered, into p and g. */
.macro PREFIX_MERGE p, g, product, spare, span
  .if \span == 16
    lsr     \spare, \product, #16
    eor     \g, \g, \spare, lsl #16
    pkhbt   \p, \p, \product, lsl #16
  .else
    and     \spare, \product, #UPPER(\span)
    eor     \g, \g, \spare
    eor     \product, \product, \spare
    bic     \p, \p, #UPPER(\span)
    orr     \p, \p, \product, lsl #\span
  .endif
.endm
