/* The firmware's board layer under QEMU. */
#include "board.h"

#include <string.h>

#include "cortex_m4.h"
#include "mps2.h"

#define FPGAIO_COUNTER REGISTER(0x40028018u)

bool board_start(void)
{
    mps2_uart_start(BOARD_BAUD);
    return true;
}

uint32_t board_clock_hz(void)
{
    return MPS2_CLOCK_HZ;
}

uint32_t board_cycles(void)
{
    return FPGAIO_COUNTER;
}

void board_unique_id(uint8_t id[BOARD_ID_BYTES])
{
    memset(id, 0, BOARD_ID_BYTES);
}

size_t board_read(uint8_t *data, size_t capacity)
{
    (void)capacity;
    *data = mps2_uart_read();
    return 1;
}

void board_write(const uint8_t *data, size_t length)
{
    mps2_uart_write(data, length);
}
