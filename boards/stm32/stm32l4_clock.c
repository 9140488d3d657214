/* RM0432 chapter 6: the PLL, from HSI16. The regulator's reset range allows up to 80 MHz. */
#include "stm32.h"

#define RCC_CR REGISTER(0x40021000u)
#define RCC_CR_HSION BIT(8)
#define RCC_CR_HSIRDY BIT(10)
#define RCC_CR_PLLON BIT(24)
#define RCC_CR_PLLRDY BIT(25)
#define RCC_CFGR REGISTER(0x40021008u)
#define RCC_CFGR_PLL 3u
#define RCC_CFGR_SWS (3u << 2)
#define RCC_PLLCFGR REGISTER(0x4002100Cu)
#define RCC_PLLCFGR_FROM_HSI16 2u
#define RCC_PLLCFGR_PLLREN BIT(24)
#define FLASH_ACR REGISTER(0x40022000u)
#define FLASH_ACR_LATENCY 15u
#define FLASH_ACR_PREFETCH_AND_ICACHE (BIT(8) | BIT(9))

bool stm32_start_clocks(void)
{
    FLASH_ACR = FLASH_ACR_PREFETCH_AND_ICACHE | BOARD_WAIT_STATES;
    RCC_CR |= RCC_CR_HSION;
    if (!wait_for(&RCC_CR, RCC_CR_HSIRDY, RCC_CR_HSIRDY, STM32_CLOCK_POLLS) ||
        !wait_for(&FLASH_ACR, FLASH_ACR_LATENCY, BOARD_WAIT_STATES, STM32_CLOCK_POLLS)) {
        return false;
    }
    RCC_PLLCFGR = RCC_PLLCFGR_FROM_HSI16 | (BOARD_PLL_M - 1) << 4 | BOARD_PLL_N << 8 |
                  RCC_PLLCFGR_PLLREN | (BOARD_PLL_R / 2 - 1) << 25;
    RCC_CR |= RCC_CR_PLLON;
    if (!wait_for(&RCC_CR, RCC_CR_PLLRDY, RCC_CR_PLLRDY, STM32_CLOCK_POLLS)) {
        return false;
    }
    RCC_CFGR = RCC_CFGR_PLL;
    return wait_for(&RCC_CFGR, RCC_CFGR_SWS, RCC_CFGR_PLL << 2, STM32_CLOCK_POLLS);
}
