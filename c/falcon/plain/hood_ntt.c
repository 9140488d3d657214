#include "hood_ntt.h"

#define ROOT_LOG_ORDER 11
#define MODULUS(p, root) \
    { \
        p, (uint32_t)((UINT64_C(1) << 45) / (p) + 1), root \
    }

const hood_modulus hood_mod_q = MODULUS(HOOD_Q, 7);
const hood_modulus hood_mod_18433 = MODULUS(18433, 19);

static inline uint32_t multiply(const hood_modulus *mod, uint32_t a, uint32_t b)
{
    return hood_mod_reduce(mod, a * b);
}

/* The exponent is public, and below 2^15. */
static uint32_t power(const hood_modulus *mod, uint32_t base, uint32_t exponent)
{
    uint32_t result = 1;

    for (; exponent > 0; exponent >>= 1) {
        if (exponent & 1) {
            result = multiply(mod, result, base);
        }
        base = multiply(mod, base, base);
    }
    return result;
}

/* Counts with the bits reversed: adds n/2, and carries downwards. Visiting a layer's blocks in
 * this order makes their twiddles a geometric sequence. */
static inline size_t next_reversed(size_t index, size_t n)
{
    size_t bit = n / 2;

    for (; index & bit; bit /= 2) {
        index ^= bit;
    }
    return index | bit;
}

void hood_ntt_forward(const hood_modulus *modulus, uint16_t *a, unsigned logn)
{
    const hood_modulus mod = *modulus;
    size_t n = (size_t)1 << logn;

    for (unsigned layer = 0; layer < logn; layer++) {
        size_t half = n >> (layer + 1);
        uint32_t twiddle = power(&mod, mod.root, 1U << (ROOT_LOG_ORDER - 2 - layer));
        uint32_t step = multiply(&mod, twiddle, twiddle);

        for (size_t start = 0; !(start & half); start = next_reversed(start, n)) {
            for (uint16_t *x = a + start, *end = x + half; x != end; x++) {
                uint32_t low = x[0];
                uint32_t high = x[half] * twiddle;

                x[0] = (uint16_t)hood_mod_reduce(&mod, low + high);
                x[half] = (uint16_t)hood_mod_reduce(&mod, low + mod.p * mod.p - high);
            }
            twiddle = multiply(&mod, twiddle, step);
        }
    }
}

void hood_ntt_inverse(const hood_modulus *modulus, uint16_t *a, unsigned logn)
{
    const hood_modulus mod = *modulus;
    size_t n = (size_t)1 << logn;
    uint32_t root = power(&mod, mod.root, (1U << ROOT_LOG_ORDER) - 1);
    uint32_t one_over_n = mod.p - (mod.p >> logn);

    for (unsigned layer = logn; layer-- > 0;) {
        size_t half = n >> (layer + 1);
        uint32_t twiddle = power(&mod, root, 1U << (ROOT_LOG_ORDER - 2 - layer));
        uint32_t step = multiply(&mod, twiddle, twiddle);

        for (size_t start = 0; !(start & half); start = next_reversed(start, n)) {
            for (uint16_t *x = a + start, *end = x + half; x != end; x++) {
                uint32_t low = x[0];
                uint32_t high = x[half];

                x[0] = (uint16_t)hood_mod_reduce(&mod, low + high);
                x[half] = (uint16_t)multiply(&mod, low + mod.p - high, twiddle);
            }
            twiddle = multiply(&mod, twiddle, step);
        }
    }
    for (size_t i = 0; i < n; i++) {
        a[i] = (uint16_t)multiply(&mod, a[i], one_over_n);
    }
}

void hood_ntt_of_small(const hood_modulus *mod, uint16_t *out, const int8_t *small, unsigned logn)
{
    for (size_t i = 0; i < (size_t)1 << logn; i++) {
        out[i] = (uint16_t)hood_mod_reduce(mod, mod->p + (uint32_t)small[i]);
    }
    hood_ntt_forward(mod, out, logn);
}

void hood_ntt_multiply(const hood_modulus *mod, uint16_t *a, const uint16_t *b, unsigned logn)
{
    for (size_t i = 0; i < (size_t)1 << logn; i++) {
        a[i] = (uint16_t)multiply(mod, a[i], b[i]);
    }
}

/* Montgomery's trick: invert the product of all the values, then peel them off one by one. */
uint32_t hood_ntt_invert(const hood_modulus *mod, uint16_t *a, unsigned logn, uint16_t *scratch)
{
    size_t n = (size_t)1 << logn;
    uint32_t product = 1;

    for (size_t i = 0; i < n; i++) {
        scratch[i] = (uint16_t)product;
        product = multiply(mod, product, a[i]);
    }
    uint32_t inverse = power(mod, product, mod->p - 2);
    for (size_t i = n; i-- > 0;) {
        uint32_t value = a[i];

        a[i] = (uint16_t)multiply(mod, inverse, scratch[i]);
        inverse = multiply(mod, inverse, value);
    }
    return -product >> 31;
}
