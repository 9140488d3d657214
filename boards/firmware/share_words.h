/* Words that may be shares, which C must not load. Both leave none in a register or on a bus. */
#ifndef SHARE_WORDS_H
#define SHARE_WORDS_H

#include <stdbool.h>
#include <stdint.h>

/* `to` is flash that is being programmed, or RAM that holds no share. */
void share_word_copy(const uint32_t *to, const uint32_t *from);

/* For a word and its copy. */
bool share_word_differs(const uint32_t *copy, const uint32_t *original);

#endif
