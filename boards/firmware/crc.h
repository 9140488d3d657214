/* The protocol's checksums. */
#ifndef CRC_H
#define CRC_H

#include <stddef.h>
#include <stdint.h>

/* SimpleSerial's: polynomial 0x4D, from zero, most significant bit first. */
uint8_t crc8(const uint8_t *data, size_t length);

/* zlib's. `crc` is that of the data before, or zero. */
uint32_t crc32(uint32_t crc, const uint8_t *data, size_t length);

#endif
