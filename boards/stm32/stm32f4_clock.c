/* RM0090 chapter 7. The PLL always runs, since its Q output clocks the RNG. */
#include "stm32.h"

#define RCC_CR REGISTER(0x40023800u)
#define RCC_CR_HSEON BIT(16)
#define RCC_CR_HSERDY BIT(17)
#define RCC_CR_HSEBYP BIT(18)
#define RCC_CR_PLLON BIT(24)
#define RCC_CR_PLLRDY BIT(25)
#define RCC_PLLCFGR REGISTER(0x40023804u)
#define RCC_PLLCFGR_RESERVED 0xF0BC8000u
#define RCC_PLLCFGR_FROM_HSE BIT(22)
#define RCC_CFGR REGISTER(0x40023808u)
#define RCC_CFGR_SWS (3u << 2)
#define FLASH_ACR REGISTER(0x40023C00u)
#define FLASH_ACR_LATENCY 7u
#define FLASH_ACR_PREFETCH_AND_ICACHE (BIT(8) | BIT(9))

#define SOURCE (BOARD_RUNS_ON_PLL ? 2u : 1u)
#define PRESCALER(divisor) ((divisor) == 1 ? 0u : 3u + __builtin_ctz(divisor))

bool stm32_start_clocks(void)
{
    RCC_CR |= BOARD_HSE_BYPASS ? RCC_CR_HSEBYP : 0;
    RCC_CR |= RCC_CR_HSEON;
    if (!wait_for(&RCC_CR, RCC_CR_HSERDY, RCC_CR_HSERDY, STM32_CLOCK_POLLS)) {
        return false;
    }
    RCC_PLLCFGR = (RCC_PLLCFGR & RCC_PLLCFGR_RESERVED) | RCC_PLLCFGR_FROM_HSE | BOARD_PLL_M |
                  BOARD_PLL_N << 6 | (BOARD_PLL_P / 2 - 1) << 16 | BOARD_PLL_Q << 24;
    RCC_CR |= RCC_CR_PLLON;
    FLASH_ACR = FLASH_ACR_PREFETCH_AND_ICACHE | BOARD_WAIT_STATES;
    if (!wait_for(&RCC_CR, RCC_CR_PLLRDY, RCC_CR_PLLRDY, STM32_CLOCK_POLLS) ||
        !wait_for(&FLASH_ACR, FLASH_ACR_LATENCY, BOARD_WAIT_STATES, STM32_CLOCK_POLLS)) {
        return false;
    }
    RCC_CFGR = PRESCALER(BOARD_APB1_DIVISOR) << 10 | PRESCALER(BOARD_APB2_DIVISOR) << 13;
    RCC_CFGR |= SOURCE;
    if (!wait_for(&RCC_CFGR, RCC_CFGR_SWS, SOURCE << 2, STM32_CLOCK_POLLS)) {
        RCC_CFGR = 0;
        return false;
    }
    return true;
}
