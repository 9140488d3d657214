/* The masked key and the workspace, sized for the largest degree that the board can hold.
 * The larger of the two takes the bulk RAM. The smaller joins it, unless the spare RAM has room. */
#ifndef MEMORY_H
#define MEMORY_H

#include "board_config.h"
#include "hood.h"

#define KEY_IS_LARGER(degree) (HOOD_KEY_BYTES(degree) > HOOD_WORKSPACE_BYTES(degree))
#define BOTH_BYTES(degree) (HOOD_KEY_BYTES(degree) + HOOD_WORKSPACE_BYTES(degree))
#define SMALLER_BYTES(degree) \
    (KEY_IS_LARGER(degree) ? HOOD_WORKSPACE_BYTES(degree) : HOOD_KEY_BYTES(degree))
#define SPARE_BYTES(degree) (SMALLER_BYTES(degree) <= BOARD_SPARE_BYTES ? SMALLER_BYTES(degree) : 0)
#define BULK_BYTES(degree) (BOTH_BYTES(degree) - SPARE_BYTES(degree))
#define FITS(degree) (BULK_BYTES(degree) <= BOARD_BULK_BYTES)
#define MAX_DEGREE (FITS(1024u) ? 1024u : 512u)

extern hood_key key;
extern const hood_workspace workspace;

#endif
