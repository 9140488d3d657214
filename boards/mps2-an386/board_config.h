#ifndef BOARD_CONFIG_H
#define BOARD_CONFIG_H

#define BOARD_NAME "mps2-an386"
#define BOARD_COUNTS_CYCLES 0 /* QEMU's clocks follow the host's time */
#define BOARD_BULK_BYTES (1024u * 1024u)
#define BOARD_SPARE_BYTES 0u

#endif
