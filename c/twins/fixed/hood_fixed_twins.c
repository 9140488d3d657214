/* Twins of asm/fixed/hood_fx_*.S: the same shares, bit for bit, from the same masks. */
#include "hood_fixed.h"
#include "hood_rand.h"

typedef unsigned __int128 integer;

#define WIDE_FLOOR ((integer)1 << 92)
#define WIDE_TOP ((integer)1 << 95)

static uint64_t read64(const uint32_t *limb)
{
    return limb[0] | (uint64_t)limb[1] << 32;
}

static integer read96(const uint32_t *limb)
{
    return read64(limb) | (integer)limb[2] << 64;
}

static hood_limbs limbs(integer x)
{
    return (hood_limbs){{(uint32_t)x, (uint32_t)(x >> 32), (uint32_t)(x >> 64)}};
}

static integer low96(integer x)
{
    return x << 32 >> 32;
}

/* x * y / 2^32 modulo 2^128, without the product of the lowest limbs. */
static integer upper_product(integer x, integer y)
{
    return (x >> 32) * y + (uint32_t)x * (y >> 32);
}

static integer term(integer x, integer y)
{
    return upper_product(x, y) >> 32;
}

static integer four_terms(const hood_wide *x, const hood_wide *y)
{
    integer xm = read96(x->masked.limb);
    integer xr = read96(x->mask.limb);
    integer ym = read96(y->masked.limb);
    integer yr = read96(y->mask.limb);

    return term(xm, ym) - term(xm, yr) + term(xr, yr) - term(xr, ym);
}

static void mask_wide(hood_wide *z, integer value, const hood_limbs *addend, const uint32_t *masks)
{
    integer mask = read96(masks) % WIDE_TOP + WIDE_FLOOR;

    z->masked = limbs(mask + value + (addend ? read96(addend->limb) : 0));
    z->mask = limbs(mask);
}

void hood_fx_add_scaled(hood_fx *z, const hood_fx *x, const hood_fx *y, size_t count,
                        int64_t weight)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t s = 0; s < 2; s++) {
            z[i].sum_share[s] = x[i].sum_share[s] + (uint64_t)weight * y[i].sum_share[s];
        }
    }
}

void hood_fx_butterfly(hood_fx *x, hood_fx *y, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t s = 0; s < 2; s++) {
            uint64_t difference = x[i].sum_share[s] - y[i].sum_share[s];

            x[i].sum_share[s] += y[i].sum_share[s];
            y[i].sum_share[s] = difference;
        }
    }
}

void hood_fx_refresh(hood_fx *x, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t mask = read64(hood_rand(2));

        x[i].sum_share[0] += mask;
        x[i].sum_share[1] -= mask;
    }
}

static void add_public(hood_wide *z, const hood_wide *x, const hood_limbs *addend)
{
    z->masked = limbs(read96(x->masked.limb) + read96(addend->limb));
    z->mask = x->mask;
}

static uint64_t dot(const hood_limbs *x, int64_t a, const hood_limbs *y, int64_t b)
{
    return (uint64_t)((upper_product(read96(x->limb), (integer)a) +
                       upper_product(read96(y->limb), (integer)b)) >>
                      32);
}

void hood_fx_twist(hood_fx z[2], const hood_wide x[2], const int64_t root[2], uint32_t conjugate)
{
    int64_t sine = conjugate ? ~root[1] : root[1];

    for (size_t part = 0; part < 2; part++) {
        sine = ~sine;
        z[part].sum_share[0] = dot(&x[part].masked, root[0], &x[1 - part].masked, sine);
        z[part].sum_share[1] = -dot(&x[part].mask, root[0], &x[1 - part].mask, sine);
    }
}

static void lift(hood_wide *z, const hood_fx *x, unsigned shift, uint32_t fresh)
{
    uint64_t masked = x->sum_share[0];
    uint64_t mask = -x->sum_share[1];
    uint64_t moved = masked + (UINT64_C(1) << 62);
    uint32_t rho = fresh >> (shift + 1);
    uint32_t top = rho + (uint32_t)((mask & ~moved) >> 63) - (moved < masked);

    z->masked = limbs((((integer)top << 64 | masked) << shift) + WIDE_FLOOR);
    z->mask = limbs((((integer)rho << 64 | mask) << shift) + WIDE_FLOOR);
}

void hood_fx_lift(hood_wide *z, const hood_fx *x, unsigned shift)
{
    lift(z, x, shift, *hood_rand(1));
}

void hood_fx_lift_pair(hood_wide z[2], const hood_fx x[2], unsigned shift)
{
    const uint32_t *masks = hood_rand(2);

    lift(&z[0], &x[0], shift, masks[0]);
    lift(&z[1], &x[1], shift, masks[1]);
}

void hood_fx_truncate(hood_fx *z, const hood_wide *x, unsigned shift)
{
    z->sum_share[0] = (uint64_t)(read96(x->masked.limb) >> shift);
    z->sum_share[1] = -(uint64_t)(read96(x->mask.limb) >> shift);
}

void hood_fx_from_b32(hood_fx *z, const hood_b32 *x)
{
    const uint32_t *masks = hood_rand(4);
    uint64_t mask = read64(masks) ^ read64(masks + 2);

    z->sum_share[0] = (uint64_t)(int32_t)(x->xor_share[0] ^ x->xor_share[1]) - mask;
    z->sum_share[1] = mask;
}

void hood_fx_mul(hood_fx *z, const hood_wide *x, const hood_wide *y)
{
    uint64_t mask = read64(hood_rand(2));

    z->sum_share[0] = mask + (uint64_t)four_terms(x, y);
    z->sum_share[1] = -mask;
}

void hood_wide_mul_add(hood_wide *z, const hood_wide *x, const hood_wide *y,
                       const hood_limbs *addend)
{
    mask_wide(z, four_terms(x, y), addend, hood_rand(3));
}

static void square(hood_wide *z, const hood_wide *x, const hood_limbs *addend,
                   const uint32_t *masks)
{
    integer blind = read64(masks + 3) | (integer)(masks[5] >> 2) << 64;
    integer masked = read96(x->masked.limb);
    integer mask = read96(x->mask.limb);
    integer partner = low96(blind + 2 * mask - masked);

    mask_wide(z, term(mask, mask) - term(masked, partner) + term(masked, blind), addend, masks);
}

void hood_wide_square_add(hood_wide *z, const hood_wide *x, const hood_limbs *addend)
{
    square(z, x, addend, hood_rand(6));
}

void hood_wide_power(hood_wide z[2], const hood_wide *u, const hood_limbs c[9])
{
    const uint32_t *masks = hood_rand(48);

    square(&z[1], u, NULL, masks);
    add_public(&z[0], u, &c[0]);
    for (size_t i = 0; i < 4; i++) {
        add_public(&z[1], &z[1], &c[2 * i + 2]);
        mask_wide(&z[0], four_terms(&z[0], &z[1]), &c[2 * i + 1], masks + 6 + 3 * i);
    }
    for (size_t i = 0; i < 5; i++) {
        square(&z[0], &z[0], NULL, masks + 18 + 6 * i);
    }
}
