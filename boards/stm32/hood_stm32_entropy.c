/* hood_entropy on the RNG of an STM32F4 or STM32L4. Add this one file to an application, and
 * compile it with -DSTM32F4 or -DSTM32L4. The symbol is weak, so the application may replace it.
 *
 * It turns the RNG on, and leaves it on. The RNG also needs its own clock of up to 48 MHz:
 *   F4: the application must have started the main PLL, whose Q output is at least HCLK / 16.
 *   L4: HSI48 is started here unless the application has selected another source, which it must
 *       do on the L47x and L48x, since they have no HSI48.
 *
 * It fails, with `out` zeroed, on a clock error, a seed error, a repeated word or a word that does
 * not come. The next call starts the RNG afresh. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HOOD_REGISTER(address) (*(volatile uint32_t *)(uintptr_t)(address)) /* NOLINT */

#if defined(STM32F4)
#define HOOD_RCC_AHB2ENR HOOD_REGISTER(0x40023834u)
#define HOOD_RCC_AHB2ENR_RNG (1u << 6)
#define HOOD_RNG_DISCARDS 1 /* the first word only starts the repeat test */
#elif defined(STM32L4)
#define HOOD_RCC_AHB2ENR HOOD_REGISTER(0x4002104Cu)
#define HOOD_RCC_AHB2ENR_RNG (1u << 18)
#define HOOD_RCC_CCIPR HOOD_REGISTER(0x40021088u)
#define HOOD_RCC_CCIPR_CLK48SEL (3u << 26)
#define HOOD_RCC_CRRCR HOOD_REGISTER(0x40021098u)
#define HOOD_RCC_CRRCR_HSI48ON (1u << 0)
#define HOOD_RCC_CRRCR_HSI48RDY (1u << 1)
#define HOOD_RNG_DISCARDS 12 /* flushes the pipeline, which a seed error may have spoiled */
#else
#error "hood_stm32_entropy.c needs -DSTM32F4 or -DSTM32L4"
#endif

#define HOOD_RNG_CR HOOD_REGISTER(0x50060800u)
#define HOOD_RNG_CR_ENABLE (1u << 2)
#define HOOD_RNG_SR HOOD_REGISTER(0x50060804u)
#define HOOD_RNG_SR_READY (1u << 0)
#define HOOD_RNG_SR_ERRORS 0x66u /* clock and seed errors, current and latched */
#define HOOD_RNG_DR HOOD_REGISTER(0x50060808u)

/* A poll takes at least 3 cycles, and a healthy RNG a few thousand at its slowest clock. */
#define HOOD_RNG_POLLS 20000u

int hood_entropy(void *out, size_t len);

static void hood_rng_restart(void)
{
#if defined(STM32L4)
    if ((HOOD_RCC_CCIPR & HOOD_RCC_CCIPR_CLK48SEL) == 0) {
        HOOD_RCC_CRRCR |= HOOD_RCC_CRRCR_HSI48ON;
        for (uint32_t polls = 0; polls < HOOD_RNG_POLLS; polls++) {
            if ((HOOD_RCC_CRRCR & HOOD_RCC_CRRCR_HSI48RDY) != 0) {
                break;
            }
        }
    }
#endif
    HOOD_RCC_AHB2ENR |= HOOD_RCC_AHB2ENR_RNG;
    (void)HOOD_RCC_AHB2ENR; /* the clock takes two bus cycles to arrive */
    HOOD_RNG_CR &= ~HOOD_RNG_CR_ENABLE;
    HOOD_RNG_SR = 0;
    HOOD_RNG_CR |= HOOD_RNG_CR_ENABLE;
}

static bool hood_rng_read(uint32_t *word)
{
    for (uint32_t polls = 0; polls < HOOD_RNG_POLLS; polls++) {
        uint32_t status = HOOD_RNG_SR;

        if ((status & HOOD_RNG_SR_ERRORS) != 0) {
            return false;
        }
        if ((status & HOOD_RNG_SR_READY) != 0) {
            *word = HOOD_RNG_DR;
            /* An error may have struck between the two reads. */
            return (HOOD_RNG_SR & HOOD_RNG_SR_ERRORS) == 0;
        }
    }
    return false;
}

__attribute__((weak)) int hood_entropy(void *out, size_t len)
{
    volatile uint8_t *bytes = out;
    uint32_t word = 0;
    bool healthy = true;

    hood_rng_restart();
    for (unsigned i = 0; healthy && i < HOOD_RNG_DISCARDS; i++) {
        healthy = hood_rng_read(&word);
    }
    for (size_t i = 0; healthy && i < len; i++) {
        if (i % 4 == 0) {
            uint32_t previous = word;

            healthy = hood_rng_read(&word) && word != previous;
        }
        bytes[i] = (uint8_t)(word >> (8 * (i % 4)));
    }
    for (size_t i = 0; !healthy && i < len; i++) {
        bytes[i] = 0;
    }
    *(volatile uint32_t *)&word = 0;
    return healthy ? 0 : -1;
}
