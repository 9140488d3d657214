/* Which variant of the lockstep engine this processor can run. */
#include <stdbool.h>

bool host_has_avx2(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}
