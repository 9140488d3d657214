/* A composition of PINI gadgets, and so PINI. Lengths are public. */
#include "hood_masked_shake.h"

#include "hood_wipe.h"

#define RATE_LANES 17
#define SHAKE_SUFFIX 0x1F /* with the first bit of the padding */

void hood_masked_shake_init(hood_masked_shake *state)
{
    hood_wipe(state, sizeof *state);
}

static hood_b64 *next_lane(hood_masked_shake *state)
{
    if (state->position >= RATE_LANES) {
        hood_masked_keccak(state->lanes);
        state->position = 0;
    }
    return &state->lanes[state->position++];
}

void hood_masked_shake_absorb(hood_masked_shake *state, const hood_b64 *in, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hood_b64 *lane = next_lane(state);

        hood_b64_xor(lane, lane, &in[i]);
    }
}

void hood_masked_shake_finish(hood_masked_shake *state)
{
    hood_b64 *lane = next_lane(state);
    hood_b64 *last = &state->lanes[RATE_LANES - 1];

    hood_b64_xor_public(lane, lane, SHAKE_SUFFIX);
    hood_b64_xor_public(last, last, UINT64_C(1) << 63);
    state->position = RATE_LANES;
}

void hood_masked_shake_squeeze(hood_masked_shake *state, hood_b64 *out, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hood_b64_copy(&out[i], next_lane(state));
    }
}
