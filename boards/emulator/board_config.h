#ifndef BOARD_CONFIG_H
#define BOARD_CONFIG_H

#define BOARD_NAME "emulator"
#define BOARD_COUNTS_CYCLES 1
#define BOARD_BULK_BYTES (1024u * 1024u)
#define BOARD_SPARE_BYTES 0u

#endif
