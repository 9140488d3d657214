#include "hood_masked_key.h"

#include <string.h>

#include "hood.h"
#include "hood_codec.h"
#include "hood_plane.h"
#include "hood_wipe.h"

#define FORMAT_VERSION 1
#define CRC_START 0xFFFFFFFFu
#define WORD sizeof(uint32_t)

enum { VERSION_AT = 4, LOGN_AT, SHARES_AT, HEADER_BYTES = 8 };
static const uint8_t magic[VERSION_AT] = {'H', 'O', 'O', 'D'};

/* The header and the public key, zero-padded to whole words. */
static size_t public_bytes(const hood_params *params)
{
    return (HEADER_BYTES + HOOD_PUBLIC_KEY_BYTES(hood_degree(params)) + WORD - 1) / WORD * WORD;
}

/* Four polynomials and the check word. */
static size_t plane_words(const hood_params *params)
{
    return hood_degree(params) + 1;
}

static size_t plane_offset(const hood_params *params, size_t share)
{
    return public_bytes(params) + share * plane_words(params) * WORD;
}

/* XORs into `crc` a sharing of the CRC of the public part and the first `words` of the secret.
 * A key with more shares than this build has them folded, which still leaves the CRC shared. */
static void accumulate_crc(hood_b32 *crc, const hood_params *params, const uint8_t *saved,
                           size_t shares, size_t words)
{
    uint32_t start = 0;

    hood_plane_crc(&start, CRC_START, saved, public_bytes(params) / WORD);
    for (size_t share = 0; share < shares; share++) {
        hood_plane_crc(&crc->xor_share[share % HOOD_SHARES], share == 0 ? start : 0,
                       saved + plane_offset(params, share), words);
    }
}

/* Writes the header, and check words that match it; then masks everything anew. */
static void seal(const hood_masked_key *key)
{
    const size_t n = hood_degree(key->params);
    const uint8_t header[HEADER_BYTES] = {
        [VERSION_AT] = FORMAT_VERSION,
        [LOGN_AT] = (uint8_t)key->params->logn,
        [SHARES_AT] = HOOD_SHARES,
    };
    hood_b32 crc;

    memcpy(key->header, header, sizeof header);
    memcpy(key->header, magic, sizeof magic);
    hood_b32_set(&crc, 0);
    accumulate_crc(&crc, key->params, key->header, HOOD_SHARES, n);
    for (size_t share = 0; share < HOOD_SHARES; share++) {
        uint8_t *check_word = key->header + plane_offset(key->params, share) + n * WORD;

        hood_plane_copy(check_word, &crc.xor_share[share], 1);
    }
    hood_wipe(&crc, sizeof crc);
    hood_masked_key_refresh(key);
}

hood_masked_key hood_masked_key_at(void *memory, const hood_params *params)
{
    uint8_t *header = memory;
    const size_t engine_offset = (plane_offset(params, HOOD_SHARES) + 7) / 8 * 8;

    return (hood_masked_key){params, header, header + HEADER_BYTES,
                             header + plane_offset(params, 0), header + engine_offset};
}

int hood_masked_key_header(const hood_params **params, const uint8_t *saved, size_t length)
{
    if (length < HEADER_BYTES || memcmp(saved, magic, sizeof magic) != 0) {
        return HOOD_ERR_CORRUPT;
    }
    if (saved[VERSION_AT] > FORMAT_VERSION) {
        return HOOD_ERR_VERSION;
    }
    *params = hood_params_for(saved[LOGN_AT]);
    return saved[VERSION_AT] == FORMAT_VERSION && *params != NULL ? HOOD_OK : HOOD_ERR_CORRUPT;
}

int hood_masked_key_check_saved(const hood_params *params, const uint8_t *saved, size_t length)
{
    const size_t shares = saved[SHARES_AT];
    hood_b32 residue;

    if (shares < 2 || length != plane_offset(params, shares)) {
        return HOOD_ERR_CORRUPT;
    }
    /* The CRC of anything followed by its own CRC is zero. */
    hood_b32_set(&residue, 0);
    accumulate_crc(&residue, params, saved, shares, plane_words(params));
    hood_b32_nonzero(&residue, &residue);
    /* Public: it is clear for every sound key, and the caller is told of a damaged one. */
    const bool damaged = hood_declassify_bit(&residue, 0);
    hood_wipe(&residue, sizeof residue);
    return damaged ? HOOD_ERR_CORRUPT : HOOD_OK;
}

int hood_masked_key_check(const hood_masked_key *key)
{
    return hood_masked_key_check_saved(key->params, key->header,
                                       plane_offset(key->params, HOOD_SHARES));
}

void hood_masked_key_split(const hood_masked_key *key, const int8_t *basis, const uint16_t *h)
{
    hood_wipe(key->header, plane_offset(key->params, HOOD_SHARES));
    hood_encode_public_key(key->params, key->public_key, h);
    hood_plane_copy(key->planes, basis, hood_degree(key->params));
    seal(key);
}

void hood_masked_key_adopt(const hood_masked_key *key, const uint8_t *saved)
{
    const hood_params *params = key->params;
    const size_t shares = saved[SHARES_AT];
    const size_t words = plane_words(params);
    size_t share = shares < HOOD_SHARES ? shares : HOOD_SHARES; /* those already in place */

    if (saved != key->header) {
        hood_wipe(key->header, plane_offset(params, HOOD_SHARES));
        memcpy(key->header, saved, public_bytes(params));
        share = 0;
    }
    /* Missing shares are zero until the refresh. Spare ones are folded into ours. */
    hood_wipe(key->header + plane_offset(params, share), (HOOD_SHARES - share) * words * WORD);
    for (; share < shares; share++) {
        uint8_t *plane = key->header + plane_offset(params, share % HOOD_SHARES);

        hood_plane_xor(plane, plane, saved + plane_offset(params, share), words);
        if (saved == key->header) {
            hood_wipe(key->header + plane_offset(params, share), words * WORD);
        }
    }
    if (shares == HOOD_SHARES) {
        hood_masked_key_refresh(key);
    } else {
        seal(key); /* the header changes, and so does the CRC */
    }
}

void hood_masked_key_refresh(const hood_masked_key *key)
{
    hood_planes_refresh(key->planes, plane_words(key->params));
}

void hood_masked_key_copy_out(uint8_t *saved, const hood_masked_key *key)
{
    memcpy(saved, key->header, public_bytes(key->params));
    for (size_t share = 0; share < HOOD_SHARES; share++) {
        const size_t offset = plane_offset(key->params, share);

        hood_plane_copy(saved + offset, key->header + offset, plane_words(key->params));
    }
}

void hood_masked_key_coefficient(hood_b32 *out, const hood_masked_key *key, hood_basis_part part,
                                 size_t index)
{
    hood_b32_from_planes8(out, &key->planes[part * hood_degree(key->params) + index],
                          plane_words(key->params) * WORD);
    hood_b32_refresh(out, out);
}
