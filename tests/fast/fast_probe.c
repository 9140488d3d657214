/* Looks inside the fast engine on the host twins, through the linker's --wrap. */
#include <stddef.h>
#include <stdlib.h>

#include "hood.h"
#include "hood_codec.h"
#include "hood_engine.h"
#include "hood_fast_key.h"
#include "hood_fast_sampler.h"

#define LOG_ROWS 8192

/* The last attempt: its key and point, and for each candidate centre - z, z0^2, the leaf's scale,
 * the probability and the verdict. */
int8_t probe_basis[4 * 1024];
uint16_t probe_point[1024];
int64_t probe_log[LOG_ROWS][5];
size_t probe_rows;
unsigned probe_attempts;
unsigned probe_refusals; /* so many keys will be refused, whatever they are */

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
bool __real_hood_engine_holds(const hood_params *params, const uint8_t *secret_key, void *scratch);
int __real_hood_engine_prepare(const hood_masked_key *key, void *workspace);
int __real_hood_engine_attempt(bool *is_short, const hood_masked_key *key, const uint16_t *point,
                               hood_source *source, void *workspace);
bool __real_hood_source_accept_fixed(hood_source *source, const hood_a64 *probability);

static int64_t join(const hood_fx *x)
{
    return (int64_t)(x->sum_share[0] + x->sum_share[1]);
}

bool __wrap_hood_engine_holds(const hood_params *params, const uint8_t *secret_key, void *scratch)
{
    if (probe_refusals > 0) {
        probe_refusals--;
        return false;
    }
    return __real_hood_engine_holds(params, secret_key, scratch);
}

int __wrap_hood_engine_prepare(const hood_masked_key *key, void *workspace)
{
    if (probe_refusals > 0) {
        probe_refusals--;
        return HOOD_ERR_KEY_RANGE;
    }
    return __real_hood_engine_prepare(key, workspace);
}

int __wrap_hood_engine_attempt(bool *is_short, const hood_masked_key *key, const uint16_t *point,
                               hood_source *source, void *workspace)
{
    size_t n = hood_degree(key->params);

    for (size_t i = 0; i < 4 * n; i++) {
        hood_b32 bits;

        hood_masked_key_coefficient(&bits, key, (hood_basis_part)(i / n), i % n);
        probe_basis[i] = (int8_t)(bits.xor_share[0] ^ bits.xor_share[1]);
        probe_point[i % n] = point[i % n];
    }
    probe_rows = 0;
    probe_attempts++;
    return __real_hood_engine_attempt(is_short, key, point, source, workspace);
}

bool __wrap_hood_source_accept_fixed(hood_source *source, const hood_a64 *probability)
{
    const hood_fast_sampler *sampler =
        (const void *)((const char *)probability - offsetof(hood_fast_sampler, probability));
    bool accepted = __real_hood_source_accept_fixed(source, probability);
    int64_t *row = probe_log[probe_rows++ % LOG_ROWS];
    hood_fx scale;

    hood_fx_truncate(&scale, &sampler->scale, 55 - sampler->constants->centre_format);
    row[0] = join(&sampler->difference);
    row[1] = join(&sampler->z0_squared);
    row[2] = join(&scale);
    row[3] = join(probability);
    row[4] = accepted;
    return accepted;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

int64_t probe_base_weight(unsigned logn)
{
    return hood_fast_constants_for(logn)->base_weight;
}

/* Draws samples around one centre. Both numbers are in the engine's formats. */
int probe_sample(int32_t *samples, size_t count, unsigned logn, int64_t centre, int64_t scale)
{
    hood_source source;
    hood_fast_sampler sampler = {.constants = hood_fast_constants_for(logn), .source = &source};
    hood_fx shared = {{(uint64_t)scale, 0}};
    hood_fx z;
    int status = hood_source_begin(&source);

    hood_source_attempt(&source);
    hood_fx_refresh(&shared, 1);
    hood_fast_sampler_scale(&sampler, &shared);
    for (size_t i = 0; i < count && status == HOOD_OK; i++) {
        shared = (hood_fx){{(uint64_t)centre, 0}};
        hood_fx_refresh(&shared, 1);
        status = hood_fast_sample(&sampler, &z, &shared) ? HOOD_OK : HOOD_ERR_FAULT;
        samples[i] = (int32_t)join(&z);
    }
    return status;
}

/* The engine's verdict on any four polynomials, be they a basis or not. */
int probe_prepare(void *memory, void *workspace, unsigned logn, const int8_t *basis)
{
    static const uint16_t no_public_key[1024];
    hood_masked_key key = hood_masked_key_at(memory, hood_params_for(logn));

    hood_masked_key_split(&key, basis, no_public_key);
    return hood_engine_prepare(&key, workspace);
}

/* Key generation's verdict on a true basis. */
int probe_holds(void *memory, void *workspace, unsigned logn, const int8_t *basis)
{
    hood_encode_secret_key(hood_params_for(logn), memory, basis);
    return __real_hood_engine_holds(hood_params_for(logn), memory, workspace);
}

/* One attempt under another bound on the norm. Returns whether it was short, or an error. */
int probe_attempt(void *memory, void *workspace, unsigned logn, uint32_t bound)
{
    hood_params params = *hood_params_for(logn);
    hood_masked_key key = hood_masked_key_at(memory, &params);
    hood_source source;
    bool is_short = false;
    int status = hood_source_begin(&source);

    params.norm_bound = bound;
    if (status == HOOD_OK) {
        hood_source_attempt(&source);
        status = hood_engine_attempt(&is_short, &key, probe_point, &source, workspace);
    }
    return status == HOOD_OK ? is_short : status;
}

/* Divides every leaf's sigma by the factor, and mends the checksum. */
void probe_narrow_sigmas(void *memory, unsigned logn, double factor)
{
    hood_masked_key key = hood_masked_key_at(memory, hood_params_for(logn));
    hood_fast_key view = hood_fast_key_view(&key);

    for (hood_fx *scale = view.scales; scale < view.checksum; scale++) {
        scale->sum_share[0] += (uint64_t)(int64_t)((double)join(scale) * (factor - 1));
    }
    hood_fast_key_seal(&view);
}
