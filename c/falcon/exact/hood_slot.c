#include "hood_slot.h"

/* Temporaries here hold only results, whose masks are fresh, so later code can overwrite them
 * without a leak. The entry point wipes the stack. */

void hood_slot_copy(hood_slot *z, const hood_slot *x)
{
    hood_fpr_copy(z->re, x->re);
    hood_fpr_copy(z->im, x->im);
}

void hood_slot_add(hood_slot *z, const hood_slot *x, const hood_slot *y)
{
    hood_fpr_add(z->re, x->re, y->re);
    hood_fpr_add(z->im, x->im, y->im);
}

void hood_slot_sub(hood_slot *z, const hood_slot *x, const hood_slot *y)
{
    hood_fpr_sub(z->re, x->re, y->re);
    hood_fpr_sub(z->im, x->im, y->im);
}

void hood_slot_add_sub(hood_slot *sum, hood_slot *difference, const hood_slot *x,
                       const hood_slot *y)
{
    hood_fpr_add_sub(sum->re, difference->re, x->re, y->re);
    hood_fpr_add_sub(sum->im, difference->im, x->im, y->im);
}

void hood_slot_dot(hood_fpr z, const hood_slot *x, const hood_slot *y)
{
    hood_fpr im_im;

    hood_fpr_mul(im_im, x->im, y->im);
    hood_fpr_mul(z, x->re, y->re);
    hood_fpr_add(z, z, im_im);
}

void hood_slot_mul_conjugate(hood_slot *z, const hood_slot *x, const hood_slot *y)
{
    hood_fpr im_re;
    hood_fpr re_im;

    hood_fpr_mul(im_re, x->im, y->re);
    hood_fpr_mul(re_im, x->re, y->im);
    hood_slot_dot(z->re, x, y);
    hood_fpr_sub(z->im, im_re, re_im);
}

void hood_slot_mul_public(hood_slot *z, const hood_slot *x, hood_complex c)
{
    hood_fpr re_re;
    hood_fpr im_re;

    hood_fpr_mul_public(re_re, x->re, c.re);
    hood_fpr_mul_public(im_re, x->im, c.re);
    /* The commonest twiddle is an eighth root of unity, for which two products give all four. */
    if (c.im == c.re) {
        hood_fpr_add_sub(z->im, z->re, re_re, im_re);
    } else if (c.im == hood_f64_neg(c.re)) {
        hood_fpr_add_sub(z->re, z->im, im_re, re_re);
    } else {
        hood_fpr im_im;

        hood_fpr_mul_public(im_im, x->im, c.im);
        hood_fpr_mul_public(z->im, x->re, c.im);
        hood_fpr_add(z->im, z->im, im_re);
        hood_fpr_sub(z->re, re_re, im_im);
    }
}

void hood_slot_div(hood_slot *z, const hood_slot *x, const hood_slot *y)
{
    hood_slot scaled;

    hood_slot_dot(scaled.im, y, y);
    hood_fpr_inv(scaled.im, scaled.im);
    hood_fpr_mul(scaled.re, y->re, scaled.im);
    hood_fpr_mul(scaled.im, y->im, scaled.im);
    hood_slot_mul_conjugate(z, x, &scaled);
}

void hood_slot_div_real(hood_slot *z, const hood_slot *x, const hood_fpr y)
{
    hood_fpr scaled;

    hood_fpr_mul(scaled, y, y);
    hood_fpr_inv(scaled, scaled);
    hood_fpr_mul(scaled, y, scaled);
    hood_fpr_mul(z->re, x->re, scaled);
    hood_fpr_mul(z->im, x->im, scaled);
}
