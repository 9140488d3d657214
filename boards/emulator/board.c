/* The board inside the `hood` command: an MPS2 with a cycle counter, whose serial port is the
 * semihosting console. hostside/hood/device/emulated.py is the other side. */
#include "board.h"

#include <string.h>

#include "cortex_m4.h"
#include "mps2.h"

#define NOMINAL_HZ 168000000u

static int input, output;

bool board_start(void)
{
    input = semihosting_open(":tt", SEMIHOSTING_READ);
    output = semihosting_open(":tt", SEMIHOSTING_WRITE);
    return true;
}

uint32_t board_clock_hz(void)
{
    return NOMINAL_HZ;
}

uint32_t board_cycles(void)
{
    return DWT_CYCCNT;
}

void board_unique_id(uint8_t id[BOARD_ID_BYTES])
{
    static const uint8_t model[BOARD_ID_BYTES] = "HOOD MODEL";

    memcpy(id, model, sizeof model);
}

size_t board_read(uint8_t *data, size_t capacity)
{
    return semihosting_read(input, data, capacity);
}

void board_write(const uint8_t *data, size_t length)
{
    semihosting_write(output, data, length);
}
