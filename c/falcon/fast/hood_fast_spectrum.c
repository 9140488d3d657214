#include "hood_fast_spectrum.h"

#include "hood_fast_tables.h"

void hood_fast_twist(hood_fx *odd, unsigned level, hood_fast_scratch *scratch)
{
    size_t slots = (size_t)1 << level;

    for (size_t j = 0; j < slots; j++) {
        hood_fx_lift_pair(scratch->slot, odd + 2 * j, 1);
        hood_fx_twist(odd + 2 * j, scratch->slot, hood_fast_roots[slots + j], 0);
    }
}

void hood_fast_split(hood_fx *spectrum, unsigned level, bool keep_format,
                     hood_fast_scratch *scratch)
{
    size_t slots = (size_t)1 << (level - 1);
    hood_fx *odd = spectrum + 2 * slots;

    hood_fx_butterfly(spectrum, odd, 2 * slots);
    for (size_t j = 0; j < slots; j++) {
        hood_fx_lift_pair(scratch->slot, odd + 2 * j, keep_format ? 0 : 1);
        hood_fx_twist(odd + 2 * j, scratch->slot, hood_fast_roots[slots + j], UINT32_MAX);
    }
    for (size_t i = 0; keep_format && i < 2 * slots; i++) {
        hood_fx_lift(scratch->slot, spectrum + i, 0);
        hood_fx_truncate(spectrum + i, scratch->slot, 1);
    }
}

void hood_fast_mul_add(hood_fx z[2], const hood_wide x[2], const hood_wide y[2], bool conjugate,
                       hood_fast_scratch *scratch)
{
    int64_t sign = conjugate ? -1 : 1;
    const int64_t weight[2][2] = {{1, sign}, {1, -sign}};

    for (size_t i = 0; i < 2; i++) {
        for (size_t j = 0; j < 2; j++) {
            hood_fx_mul(&scratch->term, &x[i], &y[j]);
            hood_fx_add_scaled(&z[i ^ j], &z[i ^ j], &scratch->term, 1, weight[i][j]);
        }
    }
}
