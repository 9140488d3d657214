#include "hood_params.h"

#include "hood.h"

static const hood_params falcon_512 = {
    .logn = 9,
    .fg_bits = 6,
    .norm_bound = 34034726,
    .padded_bytes = HOOD_PADDED_SIGNATURE_BYTES(512),
    .max_bytes = HOOD_MAX_SIGNATURE_BYTES(512),
    .inverse_sigma = 4573606369665796042u, /* 1 / 165.736617183 */
    .sigma_min = 4608433670533905013u,     /* 1.277833697 */
};

static const hood_params falcon_1024 = {
    .logn = 10,
    .fg_bits = 5,
    .norm_bound = 70265242,
    .padded_bytes = HOOD_PADDED_SIGNATURE_BYTES(1024),
    .max_bytes = HOOD_MAX_SIGNATURE_BYTES(1024),
    .inverse_sigma = 4573496814039276259u, /* 1 / 168.388571447 */
    .sigma_min = 4608525754002622308u,     /* 1.298280334 */
};

const hood_params *hood_params_for(unsigned logn)
{
    if (logn == falcon_512.logn) {
        return &falcon_512;
    }
    return logn == falcon_1024.logn ? &falcon_1024 : NULL;
}
