#include "hood_open_signers.h"

#include <string.h>

#define PREFIX_BYTES 8

/* The start of each open salt, oldest first. */
static uint8_t prefixes[HOOD_MAX_SIGNERS][PREFIX_BYTES];
static size_t open_count;

static size_t position(const hood_signer *signer)
{
    size_t i = 0;

    while (i < open_count && memcmp(prefixes[i], signer->salt, PREFIX_BYTES) != 0) {
        i++;
    }
    return i;
}

static void remove_at(size_t i)
{
    for (open_count--; i < open_count; i++) {
        memcpy(prefixes[i], prefixes[i + 1], PREFIX_BYTES);
    }
}

void hood_signers_open(const hood_signer *signer)
{
    if (open_count == HOOD_MAX_SIGNERS) {
        remove_at(0);
    }
    memcpy(prefixes[open_count++], signer->salt, PREFIX_BYTES);
}

bool hood_signers_is_open(const hood_signer *signer)
{
    return position(signer) < open_count;
}

bool hood_signers_close(const hood_signer *signer)
{
    const size_t i = position(signer);

    if (i == open_count) {
        return false;
    }
    remove_at(i);
    return true;
}
