/* Signing, for Hood's own wrappers. */
#ifndef HOOD_SIGN_H
#define HOOD_SIGN_H

#include "hood.h"

/* hood_sign_begin, with further bytes hashed into the salt. They cannot make it repeat. */
int hood_sign_begin_mixing(hood_signer *signer, const uint8_t *extra, size_t length);

#endif
