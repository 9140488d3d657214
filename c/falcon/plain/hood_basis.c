#include "hood_basis.h"

#include "hood_codec.h"
#include "hood_ntt.h"
#include "hood_tick.h"

#define CAPITAL_LIMIT 127

static void transform(const hood_modulus *mod, uint16_t *out, const int8_t *small, unsigned logn)
{
    hood_tick();
    hood_ntt_of_small(mod, out, small, logn);
}

/* Whether fG - gF = q modulo the second prime. */
static uint32_t has_determinant_q(const int8_t *basis, unsigned logn, uint16_t *scratch)
{
    const hood_modulus *mod = &hood_mod_18433;
    size_t n = (size_t)1 << logn;
    uint16_t *fG = scratch;
    uint16_t *gF = scratch + n;
    uint16_t *factor = scratch + 2 * n;
    uint32_t error = 0;

    transform(mod, fG, basis, logn);
    transform(mod, factor, basis + 3 * n, logn);
    hood_ntt_multiply(mod, fG, factor, logn);
    transform(mod, gF, basis + n, logn);
    transform(mod, factor, basis + 2 * n, logn);
    hood_ntt_multiply(mod, gF, factor, logn);
    for (size_t i = 0; i < n; i++) {
        error |= hood_mod_reduce(mod, HOOD_Q + gF[i]) ^ fG[i];
    }
    return (error - 1) >> 31;
}

/* G = hF makes fG - gF = q hold modulo q. The coefficients of fG - gF are below 2^23 at every
 * degree, far less than the product of the two primes, so then it holds over the integers. */
bool hood_basis_complete(const hood_params *params, int8_t *basis, uint16_t *h, uint16_t *scratch)
{
    const hood_modulus *mod = &hood_mod_q;
    unsigned logn = params->logn;
    size_t n = (size_t)1 << logn;
    uint32_t slack = 0; /* goes negative at a coefficient of G that is out of range */

    transform(mod, h, basis, logn);
    uint32_t invertible = hood_ntt_invert(mod, h, logn, scratch);
    transform(mod, scratch, basis + n, logn);
    hood_ntt_multiply(mod, h, scratch, logn);

    transform(mod, scratch, basis + 2 * n, logn);
    hood_ntt_multiply(mod, scratch, h, logn);
    hood_ntt_inverse(mod, scratch, logn);
    hood_ntt_inverse(mod, h, logn);
    for (size_t i = 0; i < n; i++) {
        int32_t coefficient = hood_mod_centre(mod, scratch[i]);

        slack |= (uint32_t)(CAPITAL_LIMIT - coefficient) | (uint32_t)(CAPITAL_LIMIT + coefficient);
        basis[3 * n + i] = (int8_t)coefficient;
    }
    return invertible & ~slack >> 31 & has_determinant_q(basis, logn, scratch);
}

bool hood_basis_expand(const hood_params *params, int8_t *basis, uint16_t *h,
                       const uint8_t *secret_key, size_t length, uint16_t *scratch)
{
    return hood_decode_secret_key(params, basis, secret_key, length) &&
           hood_basis_complete(params, basis, h, scratch);
}
