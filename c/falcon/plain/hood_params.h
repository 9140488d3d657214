/* Falcon's parameter sets, from the round-3 specification. */
#ifndef HOOD_PARAMS_H
#define HOOD_PARAMS_H

#include <stddef.h>
#include <stdint.h>

#define HOOD_Q 12289

typedef struct {
    unsigned logn;
    unsigned fg_bits;       /* of each coefficient of f and g in a secret key */
    uint32_t norm_bound;    /* the largest valid squared norm */
    uint16_t padded_bytes;  /* of a whole padded signature */
    uint16_t max_bytes;     /* of the longest compressed one */
    uint64_t inverse_sigma; /* the bits of a binary64 */
    uint64_t sigma_min;     /* likewise */
} hood_params;

/* The set of degree 2^logn, or null unless logn is 9 or 10. */
const hood_params *hood_params_for(unsigned logn);

/* The same, by degree. */
static inline const hood_params *hood_params_of_degree(unsigned degree)
{
    return hood_params_for(degree == 512 ? 9 : degree == 1024 ? 10 : 0);
}

static inline size_t hood_degree(const hood_params *params)
{
    return (size_t)1 << params->logn;
}

#endif
