# libhood.a for the Cortex-M4, and the same C over portable twins for host tests.

SHARES    ?= 2
ENGINE    ?= exact
SOURCE    ?= fresh
FLOAT_ABI ?= hard

# Every supported engine-shares pair. The export, the wheel and the tests read this list.
CONFIGURATIONS := exact-2 exact-3 exact-4 fast-2

ifeq ($(filter $(ENGINE),exact fast),)
$(error ENGINE=$(ENGINE) is unknown: use exact or fast)
endif
ifeq ($(filter $(SHARES),2 3 4),)
$(error SHARES=$(SHARES) is not supported: use 2, 3 or 4)
endif
ifneq ($(filter fast-3 fast-4,$(ENGINE)-$(SHARES)),)
$(error ENGINE=fast has two shares only: use ENGINE=exact for SHARES=$(SHARES))
endif
ifeq ($(filter $(SOURCE),fresh replay),)
$(error SOURCE=$(SOURCE) is unknown: use fresh or replay)
endif
ifeq ($(filter $(FLOAT_ABI),hard soft softfp),)
$(error FLOAT_ABI=$(FLOAT_ABI) is unknown: use hard, soft or softfp)
endif

# ---- Which files. Folders are chosen by configuration; asm/fusedN/X_N.S replaces X.c or X.S.

ENGINE_DIRS_exact := c/falcon/exact
ENGINE_DIRS_fast  := c/fixed c/falcon/fast
C_DIRS    := c/base c/gadgets c/symmetric c/fpr c/falcon/plain c/falcon/common \
             c/falcon/$(SOURCE) $(ENGINE_DIRS_$(ENGINE)) c/falcon/api
ASM_DIRS  := asm/gadgets asm/plain $(if $(filter fast,$(ENGINE)),asm/fixed)
TWIN_DIRS := c/twins $(if $(filter fast,$(ENGINE)),c/twins/fixed)

C_SOURCES    := $(wildcard $(C_DIRS:%=%/*.c))
FUSED        := $(wildcard asm/fused$(SHARES)/*_$(SHARES).S)
REPLACED     := $(foreach stem,$(FUSED:asm/fused$(SHARES)/%_$(SHARES).S=%),%/$(stem).c %/$(stem).S)
ARM_SOURCES  := $(filter-out $(REPLACED),$(C_SOURCES) $(wildcard $(ASM_DIRS:%=%/*.S))) $(FUSED)
TWIN_SOURCES := $(C_SOURCES) $(wildcard $(TWIN_DIRS:%=%/*.c))
HEADER_DIRS  := c/include $(C_DIRS) asm/macros
HEADERS      := $(wildcard $(HEADER_DIRS:%=%/*.h) $(HEADER_DIRS:%=%/*.inc) \
                           $(ASM_DIRS:%=%/*.inc) asm/fused$(SHARES)/*.inc)

# ---- Layers. A folder sees its own headers and those below it, so a wrong dependency cannot build.

SEES_c/base             := c/include c/base
SEES_c/gadgets          := $(SEES_c/base) c/gadgets
SEES_c/symmetric        := $(SEES_c/gadgets) c/symmetric
SEES_c/fpr              := $(SEES_c/gadgets) c/fpr
SEES_c/fixed            := $(SEES_c/gadgets) c/fixed
SEES_c/falcon/plain     := $(SEES_c/base) c/falcon/plain
SEES_c/falcon/common    := $(SEES_c/symmetric) c/falcon/plain c/falcon/common
SEES_c/falcon/$(SOURCE) := $(SEES_c/falcon/common) c/falcon/$(SOURCE)
SEES_c/falcon/exact     := $(SEES_c/falcon/common) c/fpr c/falcon/exact
SEES_c/falcon/fast      := $(SEES_c/falcon/common) c/fixed c/falcon/fast
SEES_c/falcon/api       := $(SEES_c/falcon/common) c/falcon/api
includes_for = $(addprefix -I,$(or $(SEES_$(patsubst %/,%,$(dir $1))),$(HEADER_DIRS)))

# ---- Generated headers.

CONFIG         := $(ENGINE)-$(SHARES)-$(SOURCE)
CONFIG_INCLUDE := $(BUILD)/include/$(ENGINE)-$(SHARES)
CONFIG_HEADERS := $(CONFIG_INCLUDE)/hood_config.h $(CONFIG_INCLUDE)/hood_engine_sizes.h
ALL_INCLUDES   := -I$(CONFIG_INCLUDE) $(HEADER_DIRS:%=-I%)

$(CONFIG_INCLUDE)/hood_config.h:
	@mkdir -p $(@D)
	@printf '%s\n' '/* The settings that this copy of Hood was built with. */' \
	    '#ifndef HOOD_CONFIG_H' '#define HOOD_CONFIG_H' '#define HOOD_SHARES $(SHARES)' \
	    '#define HOOD_ENGINE_$(if $(filter fast,$(ENGINE)),FAST,EXACT) 1' '#endif' > $@

$(CONFIG_INCLUDE)/hood_engine_sizes.h: c/falcon/$(ENGINE)/hood_engine_sizes.h
	@mkdir -p $(@D)
	@cp $< $@

# ---- The ARM library.

CROSS    ?= arm-none-eabi-
ARM_CC   := $(CROSS)gcc
ARM_AR   := $(CROSS)ar
WARNINGS := -Wall -Wextra -Werror
ARM_ARCH := -mcpu=cortex-m4 -mthumb -mfloat-abi=$(FLOAT_ABI) \
            $(if $(filter soft,$(FLOAT_ABI)),,-mfpu=fpv4-sp-d16)
ARM_CFLAGS := $(ARM_ARCH) -std=c11 -O2 -g $(WARNINGS) -mgeneral-regs-only \
              -ffunction-sections -fdata-sections -fdebug-prefix-map='$(CURDIR)'=.
ABI_SUFFIX  := $(if $(filter hard,$(FLOAT_ABI)),,-$(FLOAT_ABI))
ARM_DIR     := $(BUILD)/$(CONFIG)$(ABI_SUFFIX)
# The two sources differ in their own files only, so they have the other objects in common.
ARM_OBJECT_DIR := $(BUILD)/objects/$(ENGINE)-$(SHARES)$(ABI_SUFFIX)
ARM_OBJECTS := $(ARM_SOURCES:%=$(ARM_OBJECT_DIR)/%.o)
ARM_LIBRARY := $(ARM_DIR)/libhood.a

$(ARM_OBJECTS): $(ARM_OBJECT_DIR)/%.o: % $(CONFIG_HEADERS) c/library.mk | need-cross-compiler
	@mkdir -p $(@D)
	@$(ARM_CC) $(ARM_CFLAGS) -MMD -MP -I$(CONFIG_INCLUDE) $(call includes_for,$<) -c $< -o $@

# An archive also depends on its source folders, so that it loses a file that was removed.
$(ARM_LIBRARY): $(ARM_OBJECTS) $(sort $(dir $(ARM_SOURCES)))
	@mkdir -p $(@D)
	@rm -f $@
	@$(ARM_AR) rcs $@ $(ARM_OBJECTS)

PUBLIC_HEADERS := $(wildcard c/include/*.h) $(CONFIG_HEADERS)

.PHONY: lib arm-library need-cross-compiler
lib: $(ARM_LIBRARY) ## OUT=dir [SHARES=2] [ENGINE=exact] [FLOAT_ABI=hard]: libhood.a and headers
	@mkdir -p '$(OUT)/include' '$(OUT)/src'
	@cp $(ARM_LIBRARY) '$(OUT)/'
	@cp $(PUBLIC_HEADERS) '$(OUT)/include/'
	@cp boards/stm32/hood_stm32_entropy.c c/pqclean/hood_pqclean.c '$(OUT)/src/'
	@echo 'Wrote $(OUT)/libhood.a and $(OUT)/include ($(ENGINE) engine, $(SHARES) shares)'

ifneq ($(filter lib,$(MAKECMDGOALS)),)
ifeq ($(OUT),)
$(error make lib needs OUT=dir)
endif
ifneq ($(SOURCE),fresh)
$(error make lib has the fresh source only: replay is for tests and make pqm4-export)
endif
endif

arm-library: $(ARM_LIBRARY)
	@echo $<

need-cross-compiler:
	@command -v $(ARM_CC) > /dev/null || { \
	    echo '$(ARM_CC) is missing: run make setup, or install the Arm toolchain' >&2; exit 2; }

# ---- The host twins. They are not masked in any useful sense: tests only.

SANITIZE   ?=
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
TWIN_CC    := $(if $(filter fuzz,$(SANITIZE)),clang,$(CC))
TWIN_CFLAGS := -std=c11 -O2 -g $(WARNINGS) -fPIC -fno-semantic-interposition \
               $(if $(SANITIZE),$(SANITIZERS)) $(if $(filter fuzz,$(SANITIZE)),-fsanitize=fuzzer-no-link)
TWIN_DIR     := $(BUILD)/twins/$(ENGINE)-$(SHARES)$(if $(SANITIZE),-sanitize-$(SANITIZE))
TWIN_OBJECTS := $(TWIN_SOURCES:%=$(TWIN_DIR)/%.o)
TWIN_LIBRARY := $(TWIN_DIR)/libhood_$(SOURCE).a

$(TWIN_OBJECTS): $(TWIN_DIR)/%.o: % $(CONFIG_HEADERS) c/library.mk
	@mkdir -p $(@D)
	@$(TWIN_CC) $(TWIN_CFLAGS) -MMD -MP -I$(CONFIG_INCLUDE) $(call includes_for,$<) -c $< -o $@

$(TWIN_LIBRARY): $(TWIN_OBJECTS) $(sort $(dir $(TWIN_SOURCES)))
	@rm -f $@
	@$(AR) rcs $@ $(TWIN_OBJECTS)

.PHONY: twins
twins: $(TWIN_LIBRARY)
	@echo $<

# ---- Answers for the export, the wheel and the tests.

.PHONY: print-configurations print-sources
print-configurations:
	@echo $(CONFIGURATIONS)

print-sources: $(CONFIG_HEADERS)
	@printf '%s\n' $(ARM_SOURCES) $(HEADERS) $(CONFIG_INCLUDE)/hood_config.h

-include $(ARM_OBJECTS:.o=.d) $(TWIN_OBJECTS:.o=.d)
