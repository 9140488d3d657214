/* What the firmware needs from a board. Each board also supplies hood_entropy, and a
 * board_config.h with BOARD_NAME, BOARD_COUNTS_CYCLES and the RAM that memory.c may take:
 * BOARD_BULK_BYTES in the section .bss.bulk, and BOARD_SPARE_BYTES elsewhere, stack included. */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BOARD_BAUD 230400u
#define BOARD_ID_BYTES 12
#define BOARD_NO_PROTECTION 0xFF

/* Returns false if the clock did not start. The serial port then still works, on the reset clock.
 */
bool board_start(void);

uint32_t board_clock_hz(void);

/* Counts up at board_clock_hz, and wraps. */
uint32_t board_cycles(void);

void board_unique_id(uint8_t id[BOARD_ID_BYTES]);

/* The level, 0 to 2, or BOARD_NO_PROTECTION. */
uint8_t board_readout_protection(void);

/* May wait for input, and may return 0. Nothing is buffered between calls. */
size_t board_read(uint8_t *data, size_t capacity);

/* Returns once the last byte has left. */
void board_write(const uint8_t *data, size_t length);

void board_trigger(bool high);

/* Erases one half of the key store. */
bool board_flash_erase(const uint32_t *start, size_t bytes);

/* Programs whole, aligned double words of erased flash, in order. `from` may hold shares. */
bool board_flash_program(const uint32_t *to, const uint32_t *from, size_t bytes);

#endif
