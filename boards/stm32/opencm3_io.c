/* The same pins and UART as stm32_io.c, on libopencm3. */
#include <libopencm3/stm32/gpio.h>
#include <libopencm3/stm32/pwr.h>
#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/usart.h>

#include "stm32.h"

#define UART_PORT (GPIOA + (GPIOB - GPIOA) * (BOARD_UART_PORT - 'A'))
#define UART_PINS (BIT(BOARD_UART_TX_PIN) | BIT(BOARD_UART_RX_PIN))

void stm32_start_pins_and_uart(uint32_t bus_hz)
{
    rcc_periph_clock_enable(RCC_GPIOA);
    rcc_periph_clock_enable(RCC_GPIOA + (BOARD_UART_PORT - 'A'));
    rcc_periph_clock_enable(BOARD_OPENCM3_UART_CLOCK);
#if defined(STM32L4)
    rcc_periph_clock_enable(RCC_PWR);
    PWR_CR2 |= PWR_CR2_IOSV;
    USART_CR3(BOARD_UART) |= USART_CR3_OVRDIS;
#endif
    gpio_set_output_options(GPIOA, GPIO_OTYPE_PP, GPIO_OSPEED_50MHZ, BIT(BOARD_TRIGGER_PIN));
    gpio_mode_setup(GPIOA, GPIO_MODE_OUTPUT, GPIO_PUPD_NONE, BIT(BOARD_TRIGGER_PIN));
    gpio_set_af(UART_PORT, BOARD_UART_FUNCTION, UART_PINS);
    gpio_mode_setup(UART_PORT, GPIO_MODE_AF, GPIO_PUPD_PULLUP, UART_PINS);

    /* The driver divides whichever of these is the UART's. */
    rcc_apb1_frequency = rcc_apb2_frequency = bus_hz;
    usart_set_baudrate(BOARD_UART, BOARD_BAUD);
    usart_set_mode(BOARD_UART, USART_MODE_TX_RX);
    usart_enable(BOARD_UART);
}

size_t board_read(uint8_t *data, size_t capacity)
{
    (void)capacity;
    *data = (uint8_t)usart_recv_blocking(BOARD_UART);
    return 1;
}

void board_write(const uint8_t *data, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        usart_send_blocking(BOARD_UART, data[i]);
    }
    while (!usart_get_flag(BOARD_UART, USART_FLAG_TC)) {
    }
}

void board_trigger(bool high)
{
    (high ? gpio_set : gpio_clear)(GPIOA, BIT(BOARD_TRIGGER_PIN));
}
