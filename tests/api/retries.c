/* Linked with --wrap: tightens the limits so that candidates fail, and counts what is unmasked. */
#include "hood_engine.h"
#include "hood_poly16.h"

uint32_t test_norm_bound;
uint16_t test_padded_bytes;
unsigned test_attempts;
unsigned test_unmasked;

const hood_params *__real_hood_params_for(unsigned logn);
void __real_hood_source_attempt(hood_source *source);
void __real_hood_declassify_poly16(int16_t *plain, uint16_t *poly, size_t n);

const hood_params *__wrap_hood_params_for(unsigned logn)
{
    static hood_params tightened;

    tightened = *__real_hood_params_for(logn);
    tightened.norm_bound = test_norm_bound;
    tightened.padded_bytes = test_padded_bytes;
    return &tightened;
}

void __wrap_hood_source_attempt(hood_source *source)
{
    test_attempts++;
    __real_hood_source_attempt(source);
}

void __wrap_hood_declassify_poly16(int16_t *plain, uint16_t *poly, size_t n)
{
    test_unmasked++;
    __real_hood_declassify_poly16(plain, poly, n);
}
