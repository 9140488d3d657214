/* Masked complex numbers, rounded step by step as the reference rounds them.
 * Negation commutes with rounding, so signs are folded into additions and public factors. */
#ifndef HOOD_SLOT_H
#define HOOD_SLOT_H

#include "hood_fpr_ops.h"
#include "hood_twiddle.h"

/* One slot of a spectrum. Outputs may alias inputs throughout. */
typedef struct {
    hood_fpr re;
    hood_fpr im;
} hood_slot;

void hood_slot_copy(hood_slot *z, const hood_slot *x);
void hood_slot_add(hood_slot *z, const hood_slot *x, const hood_slot *y);
void hood_slot_sub(hood_slot *z, const hood_slot *x, const hood_slot *y);
void hood_slot_add_sub(hood_slot *sum, hood_slot *difference, const hood_slot *x,
                       const hood_slot *y);

/* z = x conj(y). */
void hood_slot_mul_conjugate(hood_slot *z, const hood_slot *x, const hood_slot *y);

/* The real part of that alone. With y = x, it is |x|^2. */
void hood_slot_dot(hood_fpr z, const hood_slot *x, const hood_slot *y);

/* z = x c, for a public c. */
void hood_slot_mul_public(hood_slot *z, const hood_slot *x, hood_complex c);

/* z = x / y, as x conj(y / |y|^2). The second form is for a y that is exactly real. */
void hood_slot_div(hood_slot *z, const hood_slot *x, const hood_slot *y);
void hood_slot_div_real(hood_slot *z, const hood_slot *x, const hood_fpr y);

#endif
