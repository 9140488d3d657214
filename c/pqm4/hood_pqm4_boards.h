/* Refuses to build for a pqm4 board whose RAM is too small: there the stack would overrun in
 * silence. */
#ifndef HOOD_PQM4_BOARDS_H
#define HOOD_PQM4_BOARDS_H

#include "api.h"
#include "hood_nist.h"

/* The RAM that pqm4's linker script gives to data and stack. Define it to use another script. */
#if defined(HOOD_PQM4_RAM_KIB)
#elif defined(STM32F303RCT7)
#define HOOD_PQM4_RAM_KIB 40
#elif defined(STM32L476RG)
#define HOOD_PQM4_RAM_KIB 96
#elif defined(STM32F407VG)
#define HOOD_PQM4_RAM_KIB 112
#elif defined(STM32F415RGT6)
#define HOOD_PQM4_RAM_KIB 128
#elif defined(STM32L4R5ZI)
#define HOOD_PQM4_RAM_KIB 640
#endif

/* Hood's static data; and the stack and data of testvectors.c, pqm4's largest program. */
#define HOOD_PQM4_STATIC_BYTES 3072u
#define HOOD_PQM4_HARNESS_BYTES (HOOD_PQM4_DEGREE == 512 ? 14336u : 20992u)

#define HOOD_PQM4_QUOTE(text) #text
#define HOOD_PQM4_TEXT(macro) HOOD_PQM4_QUOTE(macro)

#if defined(HOOD_PQM4_RAM_KIB)
/* clang-format off */
_Static_assert(HOOD_NIST_STACK_BYTES(HOOD_PQM4_DEGREE) + HOOD_PQM4_STATIC_BYTES +
                   HOOD_PQM4_HARNESS_BYTES <= 1024u * HOOD_PQM4_RAM_KIB,
               "Falcon-" HOOD_PQM4_TEXT(HOOD_PQM4_DEGREE) " with " HOOD_PQM4_TEXT(HOOD_SHARES)
               " shares does not fit in the " HOOD_PQM4_TEXT(HOOD_PQM4_RAM_KIB)
               " KiB of RAM on this board: use nucleo-l4r5zi or mps2-an386");
/* clang-format on */
#endif

#endif
