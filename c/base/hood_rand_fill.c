/* Apart from its caller, so that a capture image can wrap it at link time. */
#include "hood_rand.h"

hood_chacha8 hood_rand_generator;

void hood_rand_fill(uint32_t *out, size_t blocks)
{
    hood_chacha8_blocks(out, &hood_rand_generator, blocks);
}
