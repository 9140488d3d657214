/* Compares hood_f64 with the host's hardware. Prints the first difference, and fails. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "hood_f64.h"
#include "hood_host.h"

#define CASES 2000000

static double to_double(hood_f64 bits)
{
    double value;

    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Runs of equal bits and close exponents, which make ties, carries and cancellation common. */
static hood_f64 operand(void)
{
    uint64_t choice = hood_host_random();
    uint64_t fraction = hood_host_random() >> 12;
    uint64_t run = (UINT64_C(1) << (choice >> 8) % 53) - 1;
    uint64_t spread = (uint64_t[]){2, 8, 128, 800}[choice >> 2 & 3];
    uint64_t exponent = 1023 + (choice >> 16) % spread - spread / 2;

    fraction = (uint64_t[]){fraction, fraction & ~run, fraction | run, run}[choice & 3];
    return (choice & HOOD_F64_SIGN) | (choice >> 4 & 15 ? exponent << 52 | fraction : 0);
}

static int differs(const char *name, hood_f64 x, hood_f64 y, hood_f64 got, double expected)
{
    if (to_double(got) == expected && !signbit(expected) == !(got >> 63)) {
        return 0;
    }
    printf("%s %016" PRIx64 " %016" PRIx64 " gave %016" PRIx64 "\n", name, x, y, got);
    return 1;
}

int main(void)
{
    for (long i = 0; i < CASES; i++) {
        hood_f64 x = operand();
        hood_f64 y = i % 16 ? operand() : x ^ (hood_host_random() & HOOD_F64_SIGN);
        double a = to_double(x);
        double b = to_double(y);
        int64_t whole = (int64_t)(x << 11) >> i % 64;

        if (differs("add", x, y, hood_f64_add(x, y), a + b) ||
            differs("sub", x, y, hood_f64_sub(x, y), a - b) ||
            differs("mul", x, y, hood_f64_mul(x, y), a * b) ||
            (b != 0 && differs("div", x, y, hood_f64_div(x, y), a / b)) ||
            differs("scaled", (hood_f64)whole, 0, hood_f64_scaled(whole, 7), (double)whole * 128) ||
            differs("smaller", x, y, hood_f64_of(hood_f64_smaller(x, y)), fabs(a) < fabs(b)) ||
            (fabs(a) < 0x1p52 &&
             differs("round", x, 0, hood_f64_of(hood_f64_round(x)), (double)llrint(a)))) {
            return 1;
        }
    }
    return 0;
}
