FAMILY         := l4
BOARD_LDSCRIPT := stm32l4r5.ld
OPENOCD_TARGET := stm32l4x
include boards/stm32/stm32.mk
