"""Entry points inside the fused two-share binary64 routines. `fpr` has the table entries."""

from hood.gadgets.spec import Gadget

GADGETS: list[Gadget] = []

EXEMPT = {
    "hood_fpr_add_signed": "the body of fpr_add and fpr_sub",
    "hood_fpr_pack_product": "the end of fpr_mul, fpr_div and fpr_sqrt",
}
