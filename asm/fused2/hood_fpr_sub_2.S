/* hood_fpr_sub(z, x, y): z = x - y, as hood_fpr_add with y's sign flipped. */
#include "hood_asm.inc"

FUNCTION hood_fpr_sub
    mov     r3, #1 << 31
    b       hood_fpr_add_signed
END hood_fpr_sub
