/* The same clock trees as stm32f4_clock.c and stm32l4_clock.c, on libopencm3. */
#include <libopencm3/stm32/flash.h>
#include <libopencm3/stm32/rcc.h>

#include "stm32.h"

/* Here and in switch_to, libopencm3's own wait has no bound. */
static bool start(enum rcc_osc oscillator)
{
    rcc_osc_on(oscillator);
    for (uint32_t polls = 0; polls < STM32_CLOCK_POLLS; polls++) {
        if (rcc_is_osc_ready(oscillator)) {
            return true;
        }
    }
    return false;
}

static bool switch_to(uint32_t source)
{
    rcc_set_sysclk_source(source);
    return wait_for(&RCC_CFGR, RCC_CFGR_SWS_MASK << RCC_CFGR_SWS_SHIFT,
                    source << RCC_CFGR_SWS_SHIFT, STM32_CLOCK_POLLS);
}

/* The wait states must read back before the clock may rise. */
static bool set_up_flash(void)
{
    flash_dcache_disable();
    flash_icache_enable();
    flash_prefetch_enable();
    flash_set_ws(BOARD_WAIT_STATES);
    return wait_for(&FLASH_ACR, FLASH_ACR_LATENCY_MASK, BOARD_WAIT_STATES, STM32_CLOCK_POLLS);
}

#if defined(STM32F4)

#define PRESCALER(divisor) ((divisor) == 1 ? 0u : 3u + __builtin_ctz(divisor))

bool stm32_start_clocks(void)
{
    if (BOARD_HSE_BYPASS) {
        rcc_osc_bypass_enable(RCC_HSE);
    }
    rcc_set_main_pll_hse(BOARD_PLL_M, BOARD_PLL_N, BOARD_PLL_P, BOARD_PLL_Q, 0);
    if (!set_up_flash() || !start(RCC_HSE) || !start(RCC_PLL)) {
        return false;
    }
    rcc_set_ppre1(PRESCALER(BOARD_APB1_DIVISOR));
    rcc_set_ppre2(PRESCALER(BOARD_APB2_DIVISOR));
    if (!switch_to(BOARD_RUNS_ON_PLL ? RCC_CFGR_SW_PLL : RCC_CFGR_SW_HSE)) {
        RCC_CFGR = 0;
        return false;
    }
    return true;
}

#else

bool stm32_start_clocks(void)
{
    rcc_set_main_pll(RCC_PLLCFGR_PLLSRC_HSI16, BOARD_PLL_M, BOARD_PLL_N, 0, 0, BOARD_PLL_R / 2 - 1);
    return set_up_flash() && start(RCC_HSI16) && start(RCC_PLL) && switch_to(RCC_CFGR_SW_PLL);
}

#endif
