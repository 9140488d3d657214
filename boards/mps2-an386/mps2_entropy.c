/* FOR EMULATION ONLY: the MPS2 has no RNG, so this reads the host's through semihosting. */
#include "mps2.h"

int hood_entropy(void *out, size_t len);

int hood_entropy(void *out, size_t len)
{
    static int urandom = -1;

    if (urandom < 0) {
        urandom = semihosting_open("/dev/urandom", SEMIHOSTING_READ);
    }
    return urandom >= 0 && semihosting_read(urandom, out, len) == len ? 0 : -1;
}
