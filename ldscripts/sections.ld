/* The sections of every board. A board's script names four regions, then includes this one:
 *   CODE  vectors, code and constants
 *   DATA  the stack, then statics; the stack is lowest, so an overflow faults and corrupts nothing
 *   BULK  objects in the section .bss.bulk, such as the signer's workspace; may be DATA
 *   KEYS  the key store: two equal halves that erase separately, and that no image loads into
 * Link with --defsym=stack_bytes=N, ahead of -T, for a stack other than the board's default.
 * An array in the section .bss.stack adds to it. One in .bss.bulk_stack takes its place, at the
 * bottom of BULK. */

ENTRY(reset_handler)

SECTIONS
{
    .text : {
        KEEP(*(.vectors))
        *(.text .text.* .rodata .rodata.*)
        . = ALIGN(8);
    } > CODE

    .ARM.exidx : { *(.ARM.exidx*) } > CODE

    .stack (NOLOAD) : ALIGN(8) {
        KEEP(*(.bss.stack))
        . += stack_bytes;
    } > DATA

    .bulk_stack (NOLOAD) : ALIGN(8) { KEEP(*(.bss.bulk_stack)) } > BULK AT > BULK

    stack_start = SIZEOF(.bulk_stack) ? ADDR(.bulk_stack) : ADDR(.stack);
    stack_end = stack_start + (SIZEOF(.bulk_stack) ? SIZEOF(.bulk_stack) : SIZEOF(.stack));

    .data : ALIGN(8) {
        data_start = .;
        *(.data .data.*)
        . = ALIGN(8);
        data_end = .;
    } > DATA AT > CODE
    data_image = LOADADDR(.data);

    .bulk (NOLOAD) : ALIGN(8) {
        bulk_start = .;
        *(.bss.bulk)
        . = ALIGN(8);
        bulk_end = .;
    } > BULK AT > BULK

    .bss (NOLOAD) : ALIGN(8) {
        bss_start = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(8);
        bss_end = .;
    } > DATA AT > DATA
    PROVIDE(end = bss_end);  /* where newlib starts a heap, in programs that want one */
}

key_store_start = ORIGIN(KEYS);
key_store_end = ORIGIN(KEYS) + LENGTH(KEYS);
