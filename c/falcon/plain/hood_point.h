/* Falcon's HashToPoint. */
#ifndef HOOD_POINT_H
#define HOOD_POINT_H

#include <stdbool.h>
#include <stdint.h>

#include "hood_params.h"
#include "hood_shake.h"

/* Finishes shake, which has absorbed the salt and the message, and squeezes n values in [0, q).
 * The timing depends on that hash, so a message must not be both secret and guessable.
 * False if 2n + 128 draws did not suffice, which takes a fault: by chance, under 2^-400. */
bool hood_hash_to_point(const hood_params *params, uint16_t *point,
                        uint64_t shake[HOOD_SHAKE_WORDS]);

#endif
