/* hood_fpr_trunc(z, x): z = x, rounded towards zero.
 * Contract:   hood_fpr.h.
 * Method:     clears the bits below the point.
 * Security:   first order, with transitions. hood_point.inc ranks the masks and lists their uses.
 *             Nothing here is statistical.
 * Randomness: 3 words. */
#include "hood_fused.inc"
#include "hood_pair.inc"
#include "hood_rotate.inc"
#include "hood_rounding.inc"
#include "hood_point.inc"

FUNCTION hood_fpr_trunc
    OPEN_FRAME 3
    FIND_POINT
    EXTEND_BELOW
    CLEAR_BELOW
    STORE_RESULT low, high, r1
    WIPE_SLOTS AT_FLAGS
    CLOSE_FRAME
END hood_fpr_trunc
