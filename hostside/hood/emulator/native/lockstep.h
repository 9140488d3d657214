/* Many traces at once: LANES copies of a Machine that share one program counter. */
#ifndef LOCKSTEP_H
#define LOCKSTEP_H

#define LANES 128
#include "core.h"
#include "machine.h"

/* Sums of a sample's first four powers, over all traces of a class. */
typedef struct {
    uint64_t power[4];
} Moments;

/* Adds the Hamming weights of a ^ b to `sums`, and writes them to `weights` unless that is null. */
void add_distances(Moments *sums, const Word a, const Word b, uint8_t *weights);

#endif
