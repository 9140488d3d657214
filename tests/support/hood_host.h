/* The randomness of a host test: seeded, and able to fail. */
#ifndef HOOD_HOST_H
#define HOOD_HOST_H

#include <stddef.h>
#include <stdint.h>

/* Restarts the stream behind hood_entropy and hood_host_random. */
void hood_host_seed(uint64_t seed);
uint64_t hood_host_random(void);

/* After `calls` more good answers, hood_entropy fails. A negative count means never. */
void hood_host_fail_after(int calls);

/* Sets the bytes that the replay source will read: the salt, then the seed. */
void hood_host_replay(const uint8_t *bytes, size_t length);

#endif
