# The target hood::hood, for add_subdirectory(path/to/hood/c). It takes the processor and the float
# ABI from your toolchain file. A test holds its choice of files to that of library.mk.
cmake_minimum_required(VERSION 3.18)
project(hood LANGUAGES C ASM)

set(HOOD_SHARES 2 CACHE STRING "Shares of each secret: 2, 3 or 4")
set(HOOD_ENGINE exact CACHE STRING "exact or fast")

if(NOT HOOD_SHARES MATCHES "^[234]$")
  message(FATAL_ERROR "HOOD_SHARES=${HOOD_SHARES} is not supported: use 2, 3 or 4")
elseif(NOT HOOD_ENGINE MATCHES "^(exact|fast)$")
  message(FATAL_ERROR "HOOD_ENGINE=${HOOD_ENGINE} is unknown: use exact or fast")
elseif(HOOD_ENGINE STREQUAL "fast" AND NOT HOOD_SHARES EQUAL 2)
  message(FATAL_ERROR "HOOD_ENGINE=fast has two shares only: use the exact engine for more")
elseif(NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "Hood runs on the Cortex-M4 only: give CMake a toolchain file for it")
endif()

get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}" DIRECTORY)
set(folders c/base c/gadgets c/symmetric c/fpr c/falcon/plain c/falcon/common c/falcon/fresh
    c/falcon/${HOOD_ENGINE} c/falcon/api asm/macros asm/gadgets asm/plain asm/fused${HOOD_SHARES})
if(HOOD_ENGINE STREQUAL "fast")
  list(APPEND folders c/fixed asm/fixed)
endif()
list(TRANSFORM folders PREPEND "${root}/")

set(sources)
foreach(folder IN LISTS folders)
  file(GLOB found CONFIGURE_DEPENDS "${folder}/*.c" "${folder}/*.S")
  list(APPEND sources ${found})
endforeach()
foreach(source IN LISTS sources)
  if(source MATCHES "/fused${HOOD_SHARES}/([^/]+)_${HOOD_SHARES}\\.S$")
    list(FILTER sources EXCLUDE REGEX "/${CMAKE_MATCH_1}\\.[cS]$")
  endif()
endforeach()

set(generated "${CMAKE_CURRENT_BINARY_DIR}/include")
string(TOUPPER "${HOOD_ENGINE}" engine)
file(CONFIGURE OUTPUT "${generated}/hood_config.h" CONTENT
"#ifndef HOOD_CONFIG_H
#define HOOD_CONFIG_H
#define HOOD_SHARES ${HOOD_SHARES}
#define HOOD_ENGINE_${engine} 1
#endif
")
configure_file(falcon/${HOOD_ENGINE}/hood_engine_sizes.h "${generated}/" COPYONLY)

add_library(hood STATIC ${sources})
add_library(hood::hood ALIAS hood)
target_include_directories(hood PUBLIC include "${generated}" PRIVATE ${folders})
# As library.mk compiles it, whatever your build type: that is the code that was tested for leakage.
target_compile_options(hood PRIVATE -O2 -fno-lto -mgeneral-regs-only -ffunction-sections
                       -fdata-sections $<$<COMPILE_LANGUAGE:C>:-std=c11>)

# hood_entropy on the chip's RNG. Define STM32F4 or STM32L4 in the target that links it.
add_library(hood_stm32_entropy INTERFACE)
add_library(hood::stm32_entropy ALIAS hood_stm32_entropy)
target_sources(hood_stm32_entropy INTERFACE "${root}/boards/stm32/hood_stm32_entropy.c")

# PQClean's crypto_sign_* over Hood (hood_pqclean.h).
add_library(hood_pqclean INTERFACE)
add_library(hood::pqclean ALIAS hood_pqclean)
target_sources(hood_pqclean INTERFACE "${root}/c/pqclean/hood_pqclean.c")
target_link_libraries(hood_pqclean INTERFACE hood)
