/* Arm semihosting. Without an emulator or a debugger behind it, each call is a hard fault. */
#include <string.h>

#include "mps2.h"

enum { SYS_OPEN = 0x01, SYS_CLOSE = 0x02, SYS_WRITE = 0x05, SYS_READ = 0x06, SYS_EXIT = 0x20 };
#define APPLICATION_EXIT 0x20026u

static uint32_t call(uint32_t operation, uintptr_t first, uintptr_t second, uintptr_t third)
{
    const uintptr_t block[3] = {first, second, third};
    register uint32_t r0 __asm__("r0") = operation;
    register const uintptr_t *r1 __asm__("r1") = block;

    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

int semihosting_open(const char *path, enum semihosting_mode mode)
{
    return (int)call(SYS_OPEN, (uintptr_t)path, mode, strlen(path));
}

void semihosting_close(int handle)
{
    call(SYS_CLOSE, (uintptr_t)handle, 0, 0);
}

static size_t transfer(uint32_t operation, int handle, uintptr_t data, size_t len)
{
    size_t left = call(operation, (uintptr_t)handle, data, len);

    return left < len ? len - left : 0;
}

size_t semihosting_read(int handle, void *data, size_t len)
{
    return transfer(SYS_READ, handle, (uintptr_t)data, len);
}

size_t semihosting_write(int handle, const void *data, size_t len)
{
    return transfer(SYS_WRITE, handle, (uintptr_t)data, len);
}

void semihosting_exit(int status)
{
    for (;;) {
        call(SYS_EXIT, APPLICATION_EXIT, (uintptr_t)status, 0);
    }
}
