/* The STM32 boards' layer. Clocks, pins and the UART come in two forms: on bare registers, and on
 * libopencm3's drivers. The RNG and the flash have one, because those drivers wait without bound
 * and pass data through C.
 *
 * A board's board_config.h gives its clock tree, its UART and its trigger, which is on port A. */
#ifndef STM32_H
#define STM32_H

#include "board.h"
#include "board_config.h"
#include "cortex_m4.h"

#if defined(STM32F4)
#define STM32_RESET_HZ 16000000u /* HSI */
#else
#define STM32_RESET_HZ 4000000u /* MSI */
#endif

/* About 0.1 s or more on either reset clock. A crystal starts in a few milliseconds. */
#define STM32_CLOCK_POLLS 250000u

/* Leaves the reset clock in use, with no bus prescaler, if it fails. */
bool stm32_start_clocks(void);

/* `bus_hz` is the clock of the UART's bus. */
void stm32_start_pins_and_uart(uint32_t bus_hz);

#endif
