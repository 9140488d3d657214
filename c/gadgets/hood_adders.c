/* Sums, comparisons and zero tests: all are one adder, hood_b32_add_carry.
 * Compositions of PINI gadgets, and so PINI. */
#include "hood_gadgets.h"
#include "hood_wipe.h"

typedef struct {
    hood_b32 carry, operand;
} scratch;

void hood_b32_add(hood_b32 *z, const hood_b32 *x, const hood_b32 *y)
{
    hood_b32 carry;

    hood_b32_set(&carry, 0);
    hood_b32_add_carry(z, &carry, x, y);
    hood_b32_set(&carry, 0);
}

void hood_b32_add_public(hood_b32 *z, const hood_b32 *x, uint32_t value)
{
    hood_b32 addend;

    hood_b32_set(&addend, value);
    hood_b32_add(z, x, &addend);
}

void hood_b32_sub(hood_b32 *z, const hood_b32 *x, const hood_b32 *y)
{
    scratch t;

    hood_b32_set(&t.carry, 1);
    hood_b32_not(&t.operand, y);
    hood_b32_add_carry(z, &t.carry, x, &t.operand);
    hood_wipe(&t, sizeof t);
}

void hood_b64_add_carry(hood_b64 *z, hood_b32 *carry, const hood_b64 *x, const hood_b64 *y)
{
    struct {
        hood_b32 low, high, operand;
    } t;

    hood_b64_low(&t.low, x);
    hood_b64_low(&t.operand, y);
    hood_b32_add_carry(&t.low, carry, &t.low, &t.operand);
    hood_b64_high(&t.high, x);
    hood_b64_high(&t.operand, y);
    hood_b32_add_carry(&t.high, carry, &t.high, &t.operand);
    hood_b64_join(z, &t.low, &t.high);
    hood_wipe(&t, sizeof t);
}

void hood_b64_add(hood_b64 *z, const hood_b64 *x, const hood_b64 *y)
{
    hood_b32 carry;

    hood_b32_set(&carry, 0);
    hood_b64_add_carry(z, &carry, x, y);
    hood_b32_set(&carry, 0);
}

/* ~x + y carries out if and only if x < y. */
void hood_b32_less(hood_b32 *flag, const hood_b32 *x, const hood_b32 *y)
{
    scratch t;

    hood_b32_set(&t.carry, 0);
    hood_b32_not(&t.operand, x);
    hood_b32_add_carry(&t.operand, &t.carry, &t.operand, y);
    hood_b32_spread(flag, &t.carry, 0);
    hood_wipe(&t, sizeof t);
}

void hood_b64_less(hood_b32 *flag, const hood_b64 *x, const hood_b64 *y)
{
    hood_b64 sum;

    hood_b32_set(flag, 0);
    hood_b64_not(&sum, x);
    hood_b64_add_carry(&sum, flag, &sum, y);
    hood_b32_spread(flag, flag, 0);
    hood_b64_set(&sum, 0);
}

void hood_b32_nonzero(hood_b32 *flag, const hood_b32 *x)
{
    static const hood_b32 zero;

    hood_b32_less(flag, &zero, x);
}

void hood_b64_nonzero(hood_b32 *flag, const hood_b64 *x)
{
    hood_b32 high;

    hood_b64_high(&high, x);
    hood_b64_low(flag, x);
    hood_b32_or(flag, flag, &high);
    hood_b32_nonzero(flag, flag);
    hood_b32_set(&high, 0);
}
