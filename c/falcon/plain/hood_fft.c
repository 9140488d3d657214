#include "hood_fft.h"

#include "hood_tick.h"

hood_complex hood_complex_mul(hood_complex x, hood_complex y)
{
    return (hood_complex){
        hood_f64_sub(hood_f64_mul(x.re, y.re), hood_f64_mul(x.im, y.im)),
        hood_f64_add(hood_f64_mul(x.re, y.im), hood_f64_mul(x.im, y.re)),
    };
}

/* (a[0], a[gap]) = (a[0] + a[gap], a[0] - a[gap]). */
static void sum_and_difference(hood_f64 *a, size_t gap)
{
    hood_f64 sum = hood_f64_add(a[0], a[gap]);

    a[gap] = hood_f64_sub(a[0], a[gap]);
    a[0] = sum;
}

static void rotate(hood_f64 *re, hood_f64 *im, hood_complex twiddle)
{
    hood_complex product = hood_complex_mul((hood_complex){*re, *im}, twiddle);

    *re = product.re;
    *im = product.im;
}

void hood_fft_forward(hood_f64 *a, unsigned logn)
{
    size_t points = (size_t)1 << (logn - 1);
    hood_f64 *re = a;
    hood_f64 *im = a + points;

    for (size_t blocks = 1, gap = points / 2; gap > 0; blocks *= 2, gap /= 2) {
        for (size_t block = 0; block < blocks; block++) {
            hood_complex twiddle = hood_twiddle(2 * blocks + block);

            for (size_t i = 2 * block * gap; i < (2 * block + 1) * gap; i++) {
                rotate(re + i + gap, im + i + gap, twiddle);
                sum_and_difference(re + i, gap);
                sum_and_difference(im + i, gap);
            }
        }
        hood_tick();
    }
}

void hood_fft_inverse(hood_f64 *a, unsigned logn)
{
    size_t points = (size_t)1 << (logn - 1);
    hood_f64 *re = a;
    hood_f64 *im = a + points;

    for (size_t blocks = points / 2, gap = 1; blocks > 0; blocks /= 2, gap *= 2) {
        for (size_t block = 0; block < blocks; block++) {
            hood_complex twiddle = hood_twiddle(2 * blocks + block);

            twiddle.im = hood_f64_neg(twiddle.im);
            for (size_t i = 2 * block * gap; i < (2 * block + 1) * gap; i++) {
                sum_and_difference(re + i, gap);
                sum_and_difference(im + i, gap);
                rotate(re + i + gap, im + i + gap, twiddle);
            }
        }
        hood_tick();
    }
    for (size_t i = 0; i < 2 * points; i++) {
        a[i] = hood_f64_mul(a[i], HOOD_F64_POWER_OF_TWO(1 - (int)logn));
    }
}

static hood_f64 squared_modulus(hood_f64 re, hood_f64 im)
{
    return hood_f64_add(hood_f64_mul(re, re), hood_f64_mul(im, im));
}

hood_f64 hood_fft_inverse_norm(const hood_f64 *a, const hood_f64 *b, size_t point, unsigned logn)
{
    size_t im = point + ((size_t)1 << (logn - 1));
    hood_f64 norm =
        hood_f64_add(squared_modulus(a[point], a[im]), squared_modulus(b[point], b[im]));

    hood_tick();
    return hood_f64_div(HOOD_F64_POWER_OF_TWO(0), norm);
}
