/* Both take four bits a step, from tables that the compiler derives from the polynomials. */
#include "crc.h"

#define STEP8(c) ((((c) << 1) ^ ((c) >> 7) * 0x4Du) & 0xFFu)
#define NIBBLE8(n) STEP8(STEP8(STEP8(STEP8((n) << 4))))
#define STEP32(c) (((c) >> 1) ^ ((c) % 2u) * 0xEDB88320u)
#define NIBBLE32(n) STEP32(STEP32(STEP32(STEP32(n))))
#define FOUR(f, n) f(n), f((n) + 1u), f((n) + 2u), f((n) + 3u)
#define SIXTEEN(f) FOUR(f, 0u), FOUR(f, 4u), FOUR(f, 8u), FOUR(f, 12u)

uint8_t crc8(const uint8_t *data, size_t length)
{
    static const uint8_t table[16] = {SIXTEEN(NIBBLE8)};
    uint8_t crc = 0;

    for (size_t i = 0; i < length; i++) {
        crc ^= data[i];
        crc = (uint8_t)(crc << 4) ^ table[crc >> 4];
        crc = (uint8_t)(crc << 4) ^ table[crc >> 4];
    }
    return crc;
}

uint32_t crc32(uint32_t crc, const uint8_t *data, size_t length)
{
    static const uint32_t table[16] = {SIXTEEN(NIBBLE32)};

    crc = ~crc;
    for (size_t i = 0; i < length; i++) {
        crc ^= data[i];
        crc = crc >> 4 ^ table[crc % 16];
        crc = crc >> 4 ^ table[crc % 16];
    }
    return ~crc;
}
