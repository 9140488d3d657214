BOARD_SOURCES  := boards/emulator/board.c \
                  $(addprefix boards/mps2-an386/,no_hardware.c mps2_semihosting.c mps2_entropy.c)
BOARD_FLAGS    := -Iboards/mps2-an386
BOARD_LDSCRIPT := mps2-an386.ld
