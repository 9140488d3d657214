/* The memory that an application gives Hood, so that the linker can count it. */
#include "hood.h"

#ifndef DEGREE
#define DEGREE 512
#endif

uint8_t bench_key[HOOD_KEY_BYTES(DEGREE)];
uint8_t bench_sign_workspace[HOOD_SIGN_WORKSPACE_BYTES(DEGREE)];
uint8_t bench_keypair_workspace[HOOD_KEYPAIR_WORKSPACE_BYTES(DEGREE)];
