#include "hood_entry.h"

#include "hood_engine.h"
#include "hood_seed.h"
#include "hood_tick.h"
#include "hood_wipe.h"

/* Of HOOD_STACK_BYTES, the frames above the work. They hold no share and no mask. */
#define ENTRY_FRAMES_BYTES 512

static int check_memory(const void *memory, size_t size, size_t needed)
{
    if (memory == NULL || (uintptr_t)memory % 8 != 0) {
        return HOOD_ERR_ARGUMENT;
    }
    return size < needed ? HOOD_ERR_TOO_SMALL : HOOD_OK;
}

int hood_entry_run_within(size_t stack_bytes, hood_work *work, void *arguments,
                          const hood_workspace *workspace, size_t bytes)
{
    /* Called through a volatile pointer, so that no compiler inlines its frame into ours. */
    hood_work *volatile below = work;
    int status = hood_seed_masks();

    if (status == HOOD_OK) {
        hood_tick_attach(workspace);
        hood_tick();
        status = below(arguments);
        hood_tick_progress(100);
    }
    if (workspace != NULL) {
        hood_wipe(workspace->memory, bytes);
    }
    hood_seed_forget();
    if (status == HOOD_OK) {
        hood_tick();
    }
    hood_tick_attach(NULL);
    hood_wipe_stack(stack_bytes);
    return status;
}

int hood_entry_run(hood_work *work, void *arguments, const hood_workspace *workspace, size_t bytes)
{
    return hood_entry_run_within(HOOD_STACK_BYTES - ENTRY_FRAMES_BYTES, work, arguments, workspace,
                                 bytes);
}

int hood_entry_workspace(const hood_workspace *workspace, size_t bytes)
{
    if (workspace == NULL) {
        return HOOD_ERR_ARGUMENT;
    }
    return check_memory(workspace->memory, workspace->size, bytes);
}

int hood_entry_memory(const hood_key *key, const hood_params *params,
                      const hood_workspace *workspace, size_t bytes)
{
    if (key == NULL) {
        return HOOD_ERR_ARGUMENT;
    }
    const int status = check_memory(key->memory, key->size, HOOD_KEY_BYTES(hood_degree(params)));

    return status == HOOD_OK ? hood_entry_workspace(workspace, bytes) : status;
}

int hood_entry_prepare(const hood_masked_key *key, const hood_workspace *workspace)
{
    const int status = hood_engine_prepare(key, workspace->memory);

    if (status != HOOD_OK) {
        hood_wipe(key->header, HOOD_KEY_BYTES(hood_degree(key->params)));
    }
    return status;
}

int hood_entry_key(hood_masked_key *view, const hood_key *key)
{
    if (key == NULL || check_memory(key->memory, key->size, 0) != HOOD_OK) {
        return HOOD_ERR_ARGUMENT;
    }
    const hood_params *params = NULL;

    if (hood_masked_key_header(&params, key->memory, key->size) != HOOD_OK ||
        key->size < HOOD_KEY_BYTES(hood_degree(params))) {
        return HOOD_ERR_CORRUPT;
    }
    *view = hood_masked_key_at(key->memory, params);
    return HOOD_OK;
}
