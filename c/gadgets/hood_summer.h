/* The core of both conversions: a long Boolean-masked sum of HOOD_SHARES terms, a word at a time.
 */
#ifndef HOOD_SUMMER_H
#define HOOD_SUMMER_H

#include "hood_gadgets.h"

/* Wipe it before the lowest word, which clears the carries, and after the highest. */
typedef struct {
    hood_b32 sum;
    hood_b32 carries[HOOD_SHARES - 1]; /* into the next word: the adder's, then each compressor's */
    hood_b32 second, third, differ;    /* scratch */
} hood_summer;

/* summer->sum += terms[1] + ... + terms[HOOD_SHARES - 1] + the carries. Each term is one bare word,
 * and belongs to the share of its index. */
void hood_summer_add(hood_summer *summer, const uint32_t *terms);

#endif
