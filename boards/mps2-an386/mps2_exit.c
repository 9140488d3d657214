/* Ends QEMU when a program ends, so that a fault cannot hang a script or pass for success. */
#include "cortex_m4.h"
#include "mps2.h"

#define FAULT_STATUS 70

void program_exited(int status)
{
    semihosting_exit(status);
}

void program_faulted(void)
{
    semihosting_exit(FAULT_STATUS);
}
