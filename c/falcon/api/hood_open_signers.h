/* The salts that may still be signed with. A signer is the caller's to copy, and two signatures
 * for one salt and message can give away the key, so the library remembers which are unspent. */
#ifndef HOOD_OPEN_SIGNERS_H
#define HOOD_OPEN_SIGNERS_H

#include <stdbool.h>

#include "hood.h"

/* Displaces the oldest if HOOD_MAX_SIGNERS are open. */
void hood_signers_open(const hood_signer *signer);

bool hood_signers_is_open(const hood_signer *signer);

/* False if it was not open. */
bool hood_signers_close(const hood_signer *signer);

#endif
