/* Unmasked ChaCha8, as a generator of masks and of single shares. */
#ifndef HOOD_CHACHA8_H
#define HOOD_CHACHA8_H

#include <stddef.h>
#include <stdint.h>

#define HOOD_CHACHA8_BLOCK_WORDS 16

typedef struct {
    uint32_t key[8];
    uint32_t nonce[2];
} hood_chacha8;

/* Writes blocks 0 to blocks - 1 (at least one) of the stream, then increments the 64-bit nonce.
 * Leaves no output in a register or on a bus. */
void hood_chacha8_blocks(uint32_t *out, hood_chacha8 *generator, size_t blocks);

#endif
