/* Import, for key generation to call from within its own entry. */
#ifndef HOOD_KEY_IMPORT_H
#define HOOD_KEY_IMPORT_H

#include "hood.h"
#include "hood_params.h"

/* The secret key may lie in the workspace, beyond its first 12 bytes a coefficient. */
typedef struct {
    const hood_params *params;
    hood_key *key;
    const uint8_t *secret_key;
    size_t length;
    const hood_workspace *workspace;
} hood_import_request;

/* A hood_work, on a hood_import_request whose memory has been checked. */
int hood_key_split(void *arguments);

#endif
