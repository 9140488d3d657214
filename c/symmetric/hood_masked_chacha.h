/* ChaCha20 under Boolean masking, eight blocks at a time, as round-3 Falcon's generator runs it. */
#ifndef HOOD_MASKED_CHACHA_H
#define HOOD_MASKED_CHACHA_H

#include "hood_gadgets.h"

#define HOOD_MASKED_CHACHA_WORDS 128

/* Words 4 to 15 of a block's input, and a counter that is XORed into the last two of them. */
typedef struct {
    hood_b64 key[6];
    hood_b64 counter;
} hood_masked_chacha;

/* out[8w + b] = word w of block b. The counter goes up by one for each block. */
void hood_masked_chacha20(hood_b32 out[HOOD_MASKED_CHACHA_WORDS], hood_masked_chacha *state);

#endif
