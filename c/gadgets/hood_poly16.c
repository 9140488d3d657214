#include "hood_poly16.h"

#include "hood_plane.h"
#include "hood_tick.h"
#include "hood_wipe.h"

void hood_poly16_set(uint16_t *poly, size_t n, size_t index, const hood_b32 *x)
{
    hood_a32 sum;

    hood_a32_from_b32(&sum, x);
    hood_a32_refresh(&sum, &sum);
    hood_a32_to_planes16(&poly[index], n * sizeof *poly, &sum);
    hood_a32_set(&sum, 0);
}

/* hood_plane_toeplitz at any size, by Karatsuba's three products of half the size. With the blocks
 * (middle, upper; lower, middle), both halves of z share middle (x0 + x1). Uses 2n of scratch. */
static void toeplitz(uint16_t *z, const uint16_t *diagonals, const uint16_t *x, size_t n,
                     uint16_t *scratch)
{
    if (n <= HOOD_PLANE_TOEPLITZ_MAX) {
        hood_plane_toeplitz(z, diagonals, x, n);
        return;
    }
    const size_t half = n / 2;
    const size_t half_words = half / 2;
    const uint16_t *upper = diagonals;
    const uint16_t *middle = diagonals + half;
    const uint16_t *lower = diagonals + n;

    hood_plane_add16(scratch, x, x + half, half_words);
    hood_plane_sub16(z + half, z + half, z, half_words);
    toeplitz(z, middle, scratch, half, scratch + n);
    hood_plane_add16(z + half, z + half, z, half_words);

    hood_plane_sub16(scratch, upper, middle, half);
    toeplitz(z, scratch, x + half, half, scratch + n);
    hood_plane_sub16(scratch, lower, middle, half);
    toeplitz(z + half, scratch, x, half, scratch + n);
}

void hood_poly16_multiply_add(uint16_t *z, const uint16_t *x, const uint16_t *y, size_t n,
                              uint16_t *scratch)
{
    const size_t scratch_bytes = HOOD_POLY16_SCRATCH(n) * sizeof *scratch;
    uint16_t *diagonals = scratch;

    hood_wipe(scratch, scratch_bytes);
    for (size_t offset = 0; offset < HOOD_SHARES; offset++) {
        hood_planes16_refresh(z, n / 2);
        for (size_t i = 0; i < HOOD_SHARES; i++) {
            hood_plane_sub16(diagonals, diagonals, x + i * n, n / 2); /* x^n = -1 */
            hood_plane_copy(diagonals + n, x + i * n, n / 2);
            toeplitz(z + i * n, diagonals, y + (i + offset) % HOOD_SHARES * n, n, scratch + 2 * n);
            hood_wipe(scratch, scratch_bytes);
            hood_tick();
        }
    }
}

void hood_declassify_poly16(int16_t *plain, uint16_t *poly, size_t n)
{
    hood_planes16_refresh(poly, n / 2);
    hood_plane_add16(plain, poly, poly + n, n / 2);
    for (size_t i = 2; i < HOOD_SHARES; i++) {
        hood_plane_add16(plain, plain, poly + i * n, n / 2);
    }
}
