/* STM32L4R5ZI. SRAM1, SRAM2 and SRAM3 adjoin. KEYS is the end of the flash. */

MEMORY
{
    CODE (rx)  : ORIGIN = 0x08000000, LENGTH = 1792K
    KEYS (r)   : ORIGIN = 0x081C0000, LENGTH = 256K
    DATA (rw)  : ORIGIN = 0x20000000, LENGTH = 640K
}
REGION_ALIAS("BULK", DATA);

stack_bytes = DEFINED(stack_bytes) ? stack_bytes : 16K;
INCLUDE sections.ld
