/* Erasure that a compiler cannot drop. */
#ifndef HOOD_WIPE_H
#define HOOD_WIPE_H

#include <stddef.h>

/* Zeroes memory of any alignment. It is never read, so it may hold shares. */
void hood_wipe(void *memory, size_t bytes);

/* Zeroes the scratch registers, and `bytes` (a multiple of 16) below the caller's frame. */
void hood_wipe_stack(size_t bytes);

#endif
