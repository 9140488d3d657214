/* What the entry points that handle secrets have in common. */
#ifndef HOOD_ENTRY_H
#define HOOD_ENTRY_H

#include "hood.h"
#include "hood_masked_key.h"

/* The work of an entry point. It runs below the entry's frame, where the stack is wiped. */
typedef int hood_work(void *arguments);

/* Reseeds the masks, does the work, and erases what it leaves: the first `bytes` of the workspace
 * (checked, or null), the generator's past, the dead stack and the scratch registers. */
int hood_entry_run(hood_work *work, void *arguments, const hood_workspace *workspace, size_t bytes);

/* The same for work that goes no deeper than stack_bytes. */
int hood_entry_run_within(size_t stack_bytes, hood_work *work, void *arguments,
                          const hood_workspace *workspace, size_t bytes);

/* HOOD_OK if the workspace has `bytes`. The second form checks the key's memory too. */
int hood_entry_workspace(const hood_workspace *workspace, size_t bytes);
int hood_entry_memory(const hood_key *key, const hood_params *params,
                      const hood_workspace *workspace, size_t bytes);

static inline size_t hood_sign_workspace_bytes(const hood_params *params)
{
    return HOOD_SIGN_WORKSPACE_BYTES(hood_degree(params));
}

/* Has the engine complete a key whose planes are in place. A key that it refuses is wiped. */
int hood_entry_prepare(const hood_masked_key *key, const hood_workspace *workspace);

/* The view of a key, going by its header. Its integrity is yet to be checked. */
int hood_entry_key(hood_masked_key *view, const hood_key *key);

#endif
