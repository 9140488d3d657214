/* The mask generator: a pool of ChaCha8 output, handed out from the top down, each word once. */
#ifndef HOOD_RAND_H
#define HOOD_RAND_H

#define HOOD_RAND_POOL_WORDS 256
#define HOOD_RAND_MAX_WORDS 192 /* in one draw */

#ifndef __ASSEMBLER__

#include "hood_chacha8.h"

/* The DRAW macro knows this layout. */
typedef struct {
    uint32_t unused_bytes; /* at the bottom of `words` */
    uint32_t words[HOOD_RAND_POOL_WORDS];
} hood_mask_pool;

extern hood_mask_pool hood_rand_pool;
extern hood_chacha8 hood_rand_generator;

/* Fresh words, valid until the next draw. */
const uint32_t *hood_rand(size_t words);

/* Tops the pool up to at least HOOD_RAND_MAX_WORDS, and ticks. */
void hood_rand_refill(void);

/* The one place where masks are made. */
void hood_rand_fill(uint32_t *out, size_t blocks);

#endif
#endif
