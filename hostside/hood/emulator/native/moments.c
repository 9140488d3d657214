/* The running sums behind the t-tests. These loops take most of a campaign's time. */
#include "lockstep.h"

#ifdef __AVX2__
#include <immintrin.h>

INLINE __m256i byte_weights(const uint32_t *a, const uint32_t *b)
{
    const __m256i table = _mm256_setr_epi64x(0x0302020102010100, 0x0403030203020201,
                                             0x0302020102010100, 0x0403030203020201);
    const __m256i nibble = _mm256_set1_epi8(15);
    __m256i x = _mm256_loadu_si256((const __m256i *)a) ^ _mm256_loadu_si256((const __m256i *)b);

    return _mm256_add_epi8(_mm256_shuffle_epi8(table, x & nibble),
                           _mm256_shuffle_epi8(table, _mm256_srli_epi16(x, 4) & nibble));
}

void add_distances(Moments *sums, const Word a, const Word b, uint8_t *weights)
{
    const __m256i ones = _mm256_set1_epi8(1);
    __m256i first = {0}, second = {0}, third = {0}, fourth = {0};

    for (int l = 0; l < LANES; l += 16) {
        __m256i low = _mm256_maddubs_epi16(byte_weights(a + l, b + l), ones);
        __m256i high = _mm256_maddubs_epi16(byte_weights(a + l + 8, b + l + 8), ones);
        __m256i h = _mm256_maddubs_epi16(_mm256_packus_epi16(low, high), ones);
        __m256i square = _mm256_mullo_epi16(h, h);

        first = _mm256_add_epi16(first, h);
        second = _mm256_add_epi16(second, square); /* at most 8 * 1024 */
        third = _mm256_add_epi32(third, _mm256_madd_epi16(square, h));
        fourth = _mm256_add_epi32(fourth, _mm256_madd_epi16(square, square));
        if (weights != NULL) { /* packing has interleaved the lanes in fours */
            __m128i bytes =
                _mm_packus_epi16(_mm256_castsi256_si128(h), _mm256_extracti128_si256(h, 1));
            _mm_storeu_si128((__m128i *)(weights + l), _mm_shuffle_epi32(bytes, 0xD8));
        }
    }
    first = _mm256_madd_epi16(first, _mm256_set1_epi16(1));
    second = _mm256_madd_epi16(second, _mm256_set1_epi16(1));
    __m256i all =
        _mm256_hadd_epi32(_mm256_hadd_epi32(first, second), _mm256_hadd_epi32(third, fourth));
    __m128i total = _mm_add_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
    __m256i *out = (__m256i *)sums;

    _mm256_storeu_si256(out,
                        _mm256_add_epi64(_mm256_loadu_si256(out), _mm256_cvtepu32_epi64(total)));
}
#else
void add_distances(Moments *sums, const Word a, const Word b, uint8_t *weights)
{
    uint32_t total[4] = {0}, h[LANES];

    EACH_LANE
    {
        uint32_t x = a[l] ^ b[l];
        x -= x >> 1 & 0x55555555;
        x = (x & 0x33333333) + (x >> 2 & 0x33333333);
        h[l] = x = ((x + (x >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
        total[0] += x;
        total[1] += x * x;
        total[2] += x * x * x;
        total[3] += x * x * x * x;
    }
    for (int k = 0; k < 4; k++) {
        sums->power[k] += total[k];
    }
    if (weights != NULL) {
        EACH_LANE weights[l] = (uint8_t)h[l];
    }
}
#endif

/* For the chosen samples of one batch, less their centres, adds each product of two that are at
 * most `window` places apart to sums[later][gap - 1][0], and its square to sums[later][gap - 1][1].
 */
void add_pairs(int64_t *sums, const uint8_t *weights, const uint32_t *chosen,
               const int16_t *centres, uint32_t count, uint32_t window)
{
    _Alignas(32) int16_t ring[window + 1][2][LANES];

    for (uint32_t k = 0, slot = 0; k < count; k++, slot = slot == window ? 0 : slot + 1) {
        _Alignas(32) int16_t x[LANES], square[LANES];
        const uint8_t *sample = weights + (size_t)chosen[k] * LANES;
        int64_t *out = sums + (size_t)k * window * 2;

        EACH_LANE ring[slot][0][l] = x[l] = (int16_t)(sample[l] - centres[k]);
        EACH_LANE ring[slot][1][l] = square[l] = (int16_t)(x[l] * x[l]);
        for (uint32_t gap = 1, other = slot; gap <= window && gap <= k; gap++, out += 2) {
            int32_t product = 0, product_squared = 0;

            other = other == 0 ? window : other - 1;
#pragma GCC unroll 8
            EACH_LANE
            {
                product += x[l] * ring[other][0][l];
                product_squared += square[l] * ring[other][1][l];
            }
            out[0] += product;
            out[1] += product_squared;
        }
    }
}
