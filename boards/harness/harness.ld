/* The memory of hood.emulator.Library. No start-up code runs: the host loads .data in place. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 1M
    STACK (rw) : ORIGIN = 0x20000000, LENGTH = 256K
    RAM   (rw) : ORIGIN = 0x20040000, LENGTH = 4M - 256K
}

ENTRY(hood_entropy)

SECTIONS
{
    .text : { *(.text .text.*) } > FLASH
    .rodata : { *(.rodata .rodata.*) } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH
    .data : { *(.data .data.*) } > RAM
    .bss : { *(.bss .bss.* COMMON) . = ALIGN(64); harness_heap = .; } > RAM
}
