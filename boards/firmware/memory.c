#include "memory.h"

#include "meter.h"

_Static_assert(FITS(FIRMWARE_DEGREE),
               "the masked key and the workspace do not fit the RAM of " BOARD_NAME
               ": use a smaller DEGREE, fewer SHARES, the other ENGINE or a larger board");

#define WORDS(bytes) (((bytes) + 7u) / 8u)
#define LARGER_WORDS WORDS(BOTH_BYTES(MAX_DEGREE) - SMALLER_BYTES(MAX_DEGREE))

static uint64_t bulk[WORDS(BULK_BYTES(MAX_DEGREE))] __attribute__((section(".bss.bulk")));
static uint64_t spare[WORDS(SPARE_BYTES(MAX_DEGREE)) + 1];

#define SMALLER (SPARE_BYTES(MAX_DEGREE) != 0 ? spare : bulk + LARGER_WORDS)

hood_key key = {KEY_IS_LARGER(MAX_DEGREE) ? bulk : SMALLER, HOOD_KEY_BYTES(MAX_DEGREE)};

const hood_workspace workspace = {KEY_IS_LARGER(MAX_DEGREE) ? SMALLER : bulk,
                                  HOOD_WORKSPACE_BYTES(MAX_DEGREE), meter_progress, NULL};
