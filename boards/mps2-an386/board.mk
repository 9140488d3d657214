BOARD_SOURCES  := $(addprefix boards/mps2-an386/,board.c no_hardware.c mps2_uart.c \
                                                 mps2_semihosting.c mps2_entropy.c)
BOARD_LDSCRIPT := mps2-an386.ld
