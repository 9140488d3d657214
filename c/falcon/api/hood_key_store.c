/* The entry points that handle a key in shares only. */
#include <string.h>

#include "hood_entry.h"
#include "hood_wipe.h"

typedef struct {
    uint8_t *out;
    size_t *length;
    hood_masked_key key;
} read_request;

typedef struct {
    const hood_params *params;
    hood_key *key;
    const uint8_t *saved;
    size_t length;
    const hood_workspace *workspace;
} load_request;

static int read_public(void *arguments)
{
    const read_request *asked = arguments;
    const size_t bytes = HOOD_PUBLIC_KEY_BYTES(hood_degree(asked->key.params));
    const int status =
        *asked->length < bytes ? HOOD_ERR_TOO_SMALL : hood_masked_key_check(&asked->key);

    if (status == HOOD_OK) {
        hood_masked_key_refresh(&asked->key);
        memcpy(asked->out, asked->key.public_key, bytes);
        *asked->length = bytes;
    }
    return status;
}

static int save(void *arguments)
{
    const read_request *asked = arguments;
    const size_t bytes = HOOD_SAVED_KEY_BYTES(hood_degree(asked->key.params));
    const int status =
        *asked->length < bytes ? HOOD_ERR_TOO_SMALL : hood_masked_key_check(&asked->key);

    if (status == HOOD_OK) {
        hood_masked_key_refresh(&asked->key);
        hood_masked_key_copy_out(asked->out, &asked->key);
        hood_masked_key_refresh(&asked->key); /* the copy shares no mask with what stays in use */
        *asked->length = bytes;
    }
    return status;
}

static int read_key(hood_work *work, uint8_t *out, size_t *length, const hood_key *key)
{
    read_request asked = {out, length, {0}};
    const int status =
        out == NULL || length == NULL ? HOOD_ERR_ARGUMENT : hood_entry_key(&asked.key, key);

    return status == HOOD_OK ? hood_entry_run(work, &asked, NULL, 0) : status;
}

static int load(void *arguments)
{
    const load_request *asked = arguments;
    const hood_masked_key key = hood_masked_key_at(asked->key->memory, asked->params);
    const int status = hood_masked_key_check_saved(asked->params, asked->saved, asked->length);

    if (status != HOOD_OK) {
        return status;
    }
    hood_masked_key_adopt(&key, asked->saved);
    return hood_entry_prepare(&key, asked->workspace);
}

int hood_key_degree(const hood_key *key)
{
    hood_masked_key view;
    const int status = hood_entry_key(&view, key);

    return status == HOOD_OK ? (int)hood_degree(view.params) : status;
}

int hood_key_public(uint8_t *public_key, size_t *length, hood_key *key)
{
    return read_key(read_public, public_key, length, key);
}

int hood_key_save(uint8_t *saved, size_t *length, hood_key *key)
{
    return read_key(save, saved, length, key);
}

int hood_key_load(hood_key *key, const uint8_t *saved, size_t length,
                  const hood_workspace *workspace)
{
    load_request asked = {NULL, key, saved, length, workspace};
    int status =
        saved == NULL ? HOOD_ERR_ARGUMENT : hood_masked_key_header(&asked.params, saved, length);

    if (status != HOOD_OK) {
        return status;
    }
    const size_t bytes = hood_sign_workspace_bytes(asked.params);

    status = hood_entry_memory(key, asked.params, workspace, bytes);
    return status == HOOD_OK ? hood_entry_run(load, &asked, workspace, bytes) : status;
}

void hood_key_wipe(hood_key *key)
{
    if (key != NULL && key->memory != NULL) {
        hood_wipe(key->memory, key->size);
    }
}
