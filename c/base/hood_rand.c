#include "hood_rand.h"

#include "hood_tick.h"

hood_mask_pool hood_rand_pool;

void hood_rand_refill(void)
{
    const size_t unused = hood_rand_pool.unused_bytes / sizeof(uint32_t);
    const size_t blocks = (HOOD_RAND_POOL_WORDS - unused) / HOOD_CHACHA8_BLOCK_WORDS;

    hood_tick();
    hood_rand_fill(&hood_rand_pool.words[unused], blocks);
    hood_rand_pool.unused_bytes += (uint32_t)(blocks * HOOD_CHACHA8_BLOCK_WORDS * sizeof(uint32_t));
}

const uint32_t *hood_rand(size_t words)
{
    const uint32_t bytes = (uint32_t)(words * sizeof(uint32_t));

    if (hood_rand_pool.unused_bytes < bytes) {
        hood_rand_refill();
    }
    hood_rand_pool.unused_bytes -= bytes;
    return &hood_rand_pool.words[hood_rand_pool.unused_bytes / sizeof(uint32_t)];
}
