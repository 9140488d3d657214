#include "stm32.h"

#if defined(STM32F4)
#define UNIQUE_ID 0x1FFF7A10u
#else
#define UNIQUE_ID 0x1FFF7590u
#endif

static uint32_t clock_hz;

bool board_start(void)
{
    const bool clocked = stm32_start_clocks();

    clock_hz = clocked ? BOARD_CLOCK_HZ : STM32_RESET_HZ;
    stm32_start_pins_and_uart(clocked ? BOARD_UART_BUS_HZ : STM32_RESET_HZ);
    DEMCR |= DEMCR_TRCENA;
    DWT_CTRL |= DWT_CTRL_CYCCNTENA;
    return clocked;
}

uint32_t board_clock_hz(void)
{
    return clock_hz;
}

uint32_t board_cycles(void)
{
    return DWT_CYCCNT;
}

void board_unique_id(uint8_t id[BOARD_ID_BYTES])
{
    for (unsigned i = 0; i < BOARD_ID_BYTES; i++) {
        id[i] = (uint8_t)(REGISTER(UNIQUE_ID + i / 4 * 4) >> (8 * (i % 4)));
    }
}
