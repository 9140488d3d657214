#include "hood_host.h"

#include <stdlib.h>
#include <string.h>

#include "hood.h"

static uint64_t state;
static int good_calls = -1;
static uint8_t replay[256];
static size_t replay_length;
static size_t replay_read;

void hood_host_seed(uint64_t seed)
{
    state = seed;
}

/* SplitMix64, with Vigna's constants. */
uint64_t hood_host_random(void)
{
    uint64_t z = state += 0x9E3779B97F4A7C15u;

    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

void hood_host_fail_after(int calls)
{
    good_calls = calls;
}

int hood_entropy(void *out, size_t len)
{
    if (good_calls == 0) {
        return 1;
    }
    good_calls -= good_calls > 0;
    for (size_t i = 0; i < len; i++) {
        ((uint8_t *)out)[i] = (uint8_t)hood_host_random();
    }
    return 0;
}

void hood_host_replay(const uint8_t *bytes, size_t length)
{
    if (length > sizeof replay) {
        abort();
    }
    memcpy(replay, bytes, length);
    replay_length = length;
    replay_read = 0;
}

void hood_replay_bytes(void *out, size_t length)
{
    if (length > replay_length - replay_read) {
        abort();
    }
    memcpy(out, replay + replay_read, length);
    replay_read += length;
}
