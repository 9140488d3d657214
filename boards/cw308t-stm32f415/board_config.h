/* ChipWhisperer's CW308T-STM32F4, with an STM32F415RG or F405RG. The core runs on the scope's
 * clock itself, so that samples and cycles stay in step. */
#ifndef BOARD_CONFIG_H
#define BOARD_CONFIG_H

#if FIRMWARE_FAST_CLOCK
#error "the CW308 runs on the scope's clock, so it has no CLOCK=fast"
#endif

#define BOARD_NAME "cw308t-stm32f415"
#define BOARD_COUNTS_CYCLES 1
#define BOARD_BULK_BYTES (128u * 1024u)
#define BOARD_SPARE_BYTES (61u * 1024u) /* the CCM, less the small statics */

#define BOARD_HSE_BYPASS 1
#define BOARD_RUNS_ON_PLL 0
#define BOARD_PLL_M 4u /* 1.84 MHz in, and 47.9 MHz for the RNG */
#define BOARD_PLL_N 182u
#define BOARD_PLL_P 4u
#define BOARD_PLL_Q 7u
#define BOARD_WAIT_STATES 0u
#define BOARD_APB1_DIVISOR 1u
#define BOARD_APB2_DIVISOR 1u
#define BOARD_CLOCK_HZ 7372800u

#define BOARD_UART 0x40011000u      /* USART1 */
#define BOARD_UART_GATE 0x40023844u /* RCC_APB2ENR */
#define BOARD_UART_GATE_BIT 4
#define BOARD_OPENCM3_UART_CLOCK RCC_USART1
#define BOARD_UART_BUS_HZ BOARD_CLOCK_HZ
#define BOARD_UART_PORT 'A'
#define BOARD_UART_TX_PIN 9
#define BOARD_UART_RX_PIN 10
#define BOARD_UART_FUNCTION 7
#define BOARD_TRIGGER_PIN 12 /* the scope's TIO4 */

#endif
