/* Compositions of PINI gadgets, and so PINI. The branches follow the public table. */
#include "hood_base_sampler.h"

#include "hood_lookup.h"
#include "hood_wipe.h"

#define ROWS 18

/* RCDT, from table 3.1 of the Falcon specification: z0 > i when the integer is below row i. */
static const struct {
    uint32_t length; /* in bits */
    uint32_t words[3];
} rcdt[ROWS] = {
    {72, {0xAC391802, 0xF7F42ED3, 0xA3}}, {71, {0x3F7DDB82, 0xD32B181F, 0x54}},
    {70, {0x4829C1FF, 0x7DCDD093, 0x22}}, {68, {0xC7994AE4, 0xD1754377, 0x0A}},
    {66, {0xF33F1F6F, 0x95846CAE, 0x02}}, {63, {0xED74BD5F, 0x774AC754, 0x00}},
    {61, {0x2B776AE4, 0x1024DD54, 0x00}}, {57, {0x65AD63DA, 0x01A1FFDC, 0x00}},
    {53, {0x8A7B6428, 0x001F80D8, 0x00}}, {49, {0xB2040C69, 0x0001C3FD, 0x00}},
    {45, {0x24D031FB, 0x000012CF, 0x00}}, {40, {0x9F8B091F, 0x00000094, 0x00}},
    {34, {0x665DA998, 0x00000003, 0x00}}, {28, {0x0EBF6EBB, 0x00000000, 0x00}},
    {22, {0x002F5D7E, 0x00000000, 0x00}}, {15, {0x00007098, 0x00000000, 0x00}},
    {8, {0x000000C6, 0x00000000, 0x00}},  {1, {0x00000001, 0x00000000, 0x00}},
};

/* An integer is below a row if its bits beyond the row's length are clear, and the rest is below.
 * The rows get shorter, so the first test is shared between them. */
void hood_base_sample(hood_b32 one_hot[HOOD_SLICES], const hood_b32 slices[HOOD_BASE_BITS + 1])
{
    static const uint32_t zeros[3] = {0};
    struct {
        hood_b32 clear, below;
    } t;
    size_t cleared_from = HOOD_BASE_BITS;

    hood_wipe(one_hot, HOOD_SLICES * sizeof(hood_b32));
    hood_b32_set(&one_hot[0], UINT32_MAX);
    hood_b32_set(&t.clear, UINT32_MAX);
    for (size_t i = 0; i < ROWS; i++) {
        size_t length = rcdt[i].length;

        if (length < cleared_from) {
            hood_slices_borrow(&t.clear, &slices[length], zeros, cleared_from - length);
            cleared_from = length;
        }
        hood_b32_set(&t.below, 0);
        hood_slices_borrow(&t.below, slices, rcdt[i].words, length);
        hood_b32_and(&one_hot[i + 1], &t.below, &t.clear);
    }
    /* Slice i holds z0 >= i, and differs from the next where z0 = i. */
    hood_b32_xor_array(one_hot, one_hot, &one_hot[1], ROWS);
    hood_b32_copy(&one_hot[HOOD_BASE_SIGN_BIT], &slices[HOOD_BASE_BITS]);
    hood_slices_transpose(one_hot);
    hood_wipe(&t, sizeof t);
}

/* z0^2 above z - 1, which is the complement of z0 unless b is set. */
#define INTEGERS(z0) ((uint64_t)((z0) * (z0)) << 32 | (uint32_t) ~(z0))

void hood_candidate_integers(hood_b32 *z_minus_one, hood_b32 *z0_squared,
                             const hood_candidate *candidate)
{
    static const uint64_t table[HOOD_LOOKUP_ROWS] = {
        INTEGERS(0),  INTEGERS(1),  INTEGERS(2),  INTEGERS(3),  INTEGERS(4),
        INTEGERS(5),  INTEGERS(6),  INTEGERS(7),  INTEGERS(8),  INTEGERS(9),
        INTEGERS(10), INTEGERS(11), INTEGERS(12), INTEGERS(13), INTEGERS(14),
        INTEGERS(15), INTEGERS(16), INTEGERS(17), INTEGERS(18), [HOOD_BASE_SIGN_BIT] = UINT32_MAX};
    hood_b64 both;

    hood_b64_lookup(&both, &candidate->one_hot, table);
    hood_b64_low(z_minus_one, &both);
    hood_b64_high(z0_squared, &both);
    hood_b64_set(&both, 0);
}
