/* hood_fpr_inv(z, y): z = 1 / y, in place of SecFprInv.
 * Contract:   hood_fpr.h.
 * Method:     as hood_fpr_div, but the inverse is the first digit, and the dividend drops out.
 * Security:   first order, with transitions; nothing is statistical. Classes A, B and C are fresh,
 *             and OWN is y's masks, r and w; hood_estimate.inc argues their reuse. r also covers
 *             the flags and the exponent, which meet no number. The result's mask is from class A.
 * Randomness: 16 words: three classes, and ten estimates. */
#include "hood_fused.inc"
#include "hood_pair.inc"
#include "hood_product.inc"
#include "hood_estimate.inc"
#include "hood_digits.inc"
#include "hood_quotient.inc"

.equ WORDS_DRAWN, 16

FUNCTION hood_fpr_inv
    OPEN_FRAME WORDS_DRAWN
    LOAD_OWN r1

/* ---- The exponent field is 2045 - y's, and the result is never zero. */
    EXPONENT_UNDER exponent, r, high
    eor     flags, exponent, #1 << 31
    str     flags, [sp, #AT_FLAGS]
    mvn     exponent, exponent
    TO_ARITHMETIC exponent, r, gamma0
    addw    exponent, exponent, #2046
    str     exponent, [sp, #AT_EXPONENT]

/* ---- The mantissa. */
    MANTISSA_TO_THAT CLASS_OWN, negated=1
    RECIPROCAL
    FINISH_QUOTIENT dividend=0
    JOIN_AND_PACK CLASS_A, AT_DIVISOR, AT_INVERSE, AT_DIGITS
    CHECK_DRAWN WORDS_DRAWN
END hood_fpr_inv
