/* From a hashed point to s2, under masking. Two samples for one point can give away the key
 * (ePrint 2024/1709), so a rejected candidate is never unmasked. */
#ifndef HOOD_SHORT_VECTOR_H
#define HOOD_SHORT_VECTOR_H

#include "hood.h"
#include "hood_masked_key.h"

/* Samples until a candidate is short enough, and fits if the format is padded; then unmasks it.
 * *s2 points into `workspace`, which is the engine's. */
int hood_short_vector(const int16_t **s2, const hood_masked_key *key, const uint16_t *point,
                      hood_format format, void *workspace);

#endif
