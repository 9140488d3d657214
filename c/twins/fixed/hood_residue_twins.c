/* Twins of asm/fixed/hood_residue.S: the same shares, bit for bit, from the same masks. */
#include "hood_rand.h"
#include "hood_residue.h"

typedef unsigned __int128 integer;

static uint16_t reduce(const hood_limbs *x)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < 3; i++) {
        sum += x->limb[i];
        sum += (uint64_t)((uint32_t)sum * HOOD_RESIDUE_MINUS_Q_INVERSE) * HOOD_RESIDUE_Q;
        sum >>= 32;
    }
    return (uint16_t)(sum % HOOD_RESIDUE_Q);
}

void hood_residue_from_wide(uint16_t *element, size_t stride, const hood_wide *x)
{
    element[0] = reduce(&x->masked);
    element[stride] = reduce(&x->mask);
}

void hood_residue_refresh(uint16_t *planes, size_t count)
{
    uint16_t *masked = planes;
    uint16_t *mask = planes + count;

    for (size_t i = 0; i < count; i += 2) {
        const uint32_t *masks = hood_rand(2);
        integer fraction = masks[0] | (uint64_t)masks[1] << 32;

        for (size_t j = i; j < i + 2; j++) {
            fraction = (integer)(uint64_t)fraction * HOOD_RESIDUE_Q;
            masked[j] = (uint16_t)((masked[j] + (uint32_t)(fraction >> 64)) % HOOD_RESIDUE_Q);
            mask[j] = (uint16_t)((mask[j] + (uint32_t)(fraction >> 64)) % HOOD_RESIDUE_Q);
        }
    }
}

void hood_residue_add_to_fx(hood_fx *z, const uint16_t *element, size_t stride,
                            const hood_limbs *factor)
{
    integer f = factor->limb[0] | (integer)factor->limb[1] << 32 | (integer)factor->limb[2] << 64;

    z->sum_share[0] += (uint64_t)(element[0] * f >> 32);
    z->sum_share[1] -= (uint64_t)(element[stride] * f >> 32);
}

void hood_residue_sub_from_fx(uint16_t *element, size_t stride, const hood_fx *x)
{
    element[0] = (uint16_t)(x->sum_share[0] + (uint64_t)element[0] * HOOD_RESIDUE_MINUS_Q_INVERSE);
    element[stride] =
        (uint16_t)(x->sum_share[1] - (uint64_t)element[stride] * HOOD_RESIDUE_MINUS_Q_INVERSE);
}
