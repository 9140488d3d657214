/* Bitsliced: a row of the ChaCha matrix is 32 slices, whose lane 8c + b is column c of block b. So
 * one quarter-round does a whole round of all the blocks, and a diagonal is a skew of eight lanes.
 * Transposed, the rows are the output in its interleaved order.
 *
 * hood_slices_add needs jointly uniform masks. Every input word is refreshed, and each later step
 * permutes the masks, so they stay so. All the other gadgets here are PINI. */
#include "hood_masked_chacha.h"

#include "hood_slices.h"
#include "hood_wipe.h"

#define BLOCKS 8
#define ROUNDS 20

typedef struct {
    hood_b32 rows[2][HOOD_SLICES];
    hood_b64 counters[BLOCKS], pair;
} scratch;

static void load_row(hood_b32 *slices, size_t row, const hood_masked_chacha *state, scratch *t)
{
    static const uint64_t expand_32_byte_k[2] = {0x3320646E61707865, 0x6B20657479622D32};

    for (size_t half = 0; half < 2; half++) {
        if (row == 0) {
            hood_b64_set(&t->pair, expand_32_byte_k[half]);
        } else {
            hood_b64_copy(&t->pair, &state->key[2 * (row - 1) + half]);
        }
        for (size_t block = 0; block < BLOCKS; block++) {
            hood_b32 *low = &slices[half * 2 * BLOCKS + block], *high = low + BLOCKS;

            if (row == 3 && half == 1) {
                hood_b64_xor(&t->pair, &state->key[5], &t->counters[block]);
            }
            hood_b64_low(low, &t->pair);
            hood_b64_high(high, &t->pair);
            hood_b32_refresh_ni(low, low);
            hood_b32_refresh_ni(high, high);
        }
    }
    hood_slices_transpose(slices);
}

void hood_masked_chacha20(hood_b32 out[HOOD_MASKED_CHACHA_WORDS], hood_masked_chacha *state)
{
    scratch t;
    hood_b32 *a = out, *b = a + HOOD_SLICES, *c = b + HOOD_SLICES, *d = c + HOOD_SLICES;
    hood_b32 *half_b = t.rows[0], *half_d = t.rows[1];

    hood_b64_set(&t.pair, 1);
    for (size_t block = 0; block < BLOCKS; block++) {
        hood_b64_copy(&t.counters[block], &state->counter);
        hood_b64_add(&state->counter, &state->counter, &t.pair);
    }
    for (size_t row = 0; row < 4; row++) {
        load_row(&out[row * HOOD_SLICES], row, state, &t);
    }
    for (unsigned round = 0; round < ROUNDS; round++) {
        unsigned skew = round % 2 * BLOCKS;

        hood_slices_add(a, b, skew);
        hood_slices_xor_rotate(half_d, d, a, skew, 16);
        hood_slices_add(c, half_d, skew);
        hood_slices_xor_rotate(half_b, b, c, skew, 12);
        hood_slices_add(a, half_b, skew);
        hood_slices_xor_rotate(d, half_d, a, skew, 8);
        hood_slices_add(c, d, skew);
        hood_slices_xor_rotate(b, half_b, c, skew, 7);
    }
    for (size_t row = 0; row < 4; row++) {
        load_row(t.rows[0], row, state, &t);
        hood_slices_add(&out[row * HOOD_SLICES], t.rows[0], 0);
        hood_slices_transpose(&out[row * HOOD_SLICES]);
    }
    hood_wipe(&t, sizeof t);
}
