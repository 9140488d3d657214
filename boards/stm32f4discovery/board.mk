FAMILY         := f4
BOARD_LDSCRIPT := stm32f4.ld
OPENOCD_TARGET := stm32f4x
include boards/stm32/stm32.mk
