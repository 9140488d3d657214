# Included by an STM32 board's board.mk, which sets FAMILY to f4 or l4.

BOARD_SOURCES := $(addprefix boards/stm32/,stm32_board.c stm32_flash.c hood_stm32_entropy.c)
BOARD_FLAGS   := -Iboards/stm32 -DSTM32$(subst f,F,$(subst l,L,$(FAMILY)))

ifeq ($(OPENCM3_DIR),)
BOARD_SOURCES += boards/stm32/stm32$(FAMILY)_clock.c boards/stm32/stm32_io.c
else
BOARD_SOURCES   += boards/stm32/opencm3_clock.c boards/stm32/opencm3_io.c
BOARD_FLAGS     += -isystem $(OPENCM3_DIR)/include
BOARD_LIBRARIES := $(OPENCM3_DIR)/lib/libopencm3_stm32$(FAMILY).a
ifeq ($(wildcard $(BOARD_LIBRARIES)),)
$(error $(BOARD_LIBRARIES) is missing: run make -C $(OPENCM3_DIR) TARGETS=stm32/$(FAMILY))
endif
ifneq ($(FLOAT_ABI),hard)
$(error libopencm3 is built for FLOAT_ABI=hard, not $(FLOAT_ABI))
endif
endif
