/* Compares the twins' binary64 with the hardware's on nasty operands. Usage: fpr_campaign ROUNDS.
 * Prints each disagreement, then the number of comparisons. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hood_fpr_ops.h"
#include "hood_host.h"

static long compared, wrong;

static uint64_t bits(double x)
{
    uint64_t word;

    memcpy(&word, &x, sizeof word);
    return word;
}

static uint64_t unmask(const uint64_t *x)
{
    uint64_t word = 0;

    for (int i = 0; i < HOOD_SHARES; i++) {
        word ^= x[i];
    }
    return word;
}

static void expect(const char *name, double x, double y, uint64_t got, uint64_t want)
{
    compared++;
    if (got != want && wrong++ < 20) {
        printf("%s(%a, %a) is %016llx, not %016llx\n", name, x, y, (unsigned long long)got,
               (unsigned long long)want);
    }
}

/* Overflow and underflow are outside the contract. */
static void expect_double(const char *name, double x, double y, const uint64_t *z, double want,
                          int exact_zero)
{
    if (exact_zero || (isfinite(want) && fabs(want) > DBL_MIN)) {
        expect(name, x, y, unmask(z), bits(want));
    }
}

#define CHECK(name, want, exact_zero, ...) \
    hood_fpr_##name(z, __VA_ARGS__); \
    expect_double(#name, x, y, z, want, exact_zero)

static void compare(double x, double y)
{
    hood_fpr a, b, z;
    hood_b32 word;
    hood_b64 integer;
    const int power = (int)(hood_host_random() % 129) - 64;
    const int32_t small = (int32_t)hood_host_random() >> hood_host_random() % 32;

    hood_fpr_from_public(a, bits(x));
    hood_fpr_from_public(b, bits(y));
    CHECK(add, x + y, x == -y, a, b);
    CHECK(sub, x - y, x == y, a, b);
    CHECK(mul, x * y, x == 0 || y == 0, a, b);
    CHECK(mul_public, x * y, x == 0 || y == 0, a, bits(y));
    CHECK(div, x / y, x == 0 && y != 0, a, b);
    CHECK(inv, 1 / x, 0, a);
    CHECK(sqrt, sqrt(x), x == 0, a);
    CHECK(floor, floor(x), 1, a);
    CHECK(trunc, trunc(x), 1, a);
    CHECK(round, nearbyint(x), 1, a);
    CHECK(scale, ldexp(x, power), x == 0, a, power);
    hood_b32_split(&word, (uint32_t)small);
    CHECK(from_i32, small, 1, &word);
    hood_fpr_less(&word, a, b);
    expect("less", x, y, hood_declassify_word(&word), x < y);
    if (fabs(x) < 0x1p63) {
        hood_fpr_to_i64(&integer, a);
        expect("to_i64", x, y, unmask(integer.xor_share), (uint64_t)(int64_t)x);
    }
}

static int below(int limit)
{
    return (int)(hood_host_random() % (uint64_t)limit);
}

/* A number of that exponent, whose fraction is often one run of ones, or short. */
static double number(int exponent)
{
    const uint64_t low = (uint64_t)1 << below(53);
    const uint64_t high = (uint64_t)1 << below(53);
    const uint64_t random = hood_host_random();
    const uint64_t fractions[] = {random, random, random & -low, 0, UINT64_MAX, high - low, low};
    const uint64_t mantissa = (uint64_t)1 << 52 | fractions[below(7)] % ((uint64_t)1 << 52);

    return (below(2) ? 1 : -1) * ldexp((double)mantissa, exponent - 52);
}

static uint64_t inverse_of_odd(uint64_t odd)
{
    uint64_t inverse = odd;

    for (int step = 0; step < 5; step++) {
        inverse *= 2 - odd * inverse;
    }
    return inverse;
}

static void one_round(int round)
{
    __extension__ typedef unsigned __int128 wide;
    const int exponent = below(71) - 4;
    const double x = number(exponent);
    const double ulp = ldexp(1, exponent - 52);
    const double root = (double)(hood_host_random() >> 37 | 1 << 26 | 1);
    const uint64_t odd = hood_host_random() >> 11 | (uint64_t)1 << 52 | 1;
    const uint64_t middle = (below(2) ? 1 : UINT64_MAX) * inverse_of_odd(odd) % ((uint64_t)1 << 54);

    compare(x, number(exponent + round % 140 - 70));                         /* every gap */
    compare(x, ulp * (double)(hood_host_random() >> (11 + round % 53)) - x); /* cancellation */
    compare(x, ldexp(below(2) ? ulp : -ulp, -1 - below(2)) * (1 + (below(3) - 1) * 0x1p-52));
    compare(root, root + 2 * below(1 << 20)); /* products that tie */
    compare((double)(uint64_t)(((wide)middle * odd + 1) >> 54), (double)odd); /* near midpoints */
    compare((root - 1) * (root - 1), root - 1);
    compare((double)((wide)(2 * odd + 1) * (2 * odd + 1)), x);
    compare(number(below(2046) - 1022), number(below(2046) - 1022));
    compare(below(2) ? 0.0 : -0.0, below(2) ? number(below(2046) - 1022) : below(2) ? 0.0 : -0.0);
    compare(number(below(100) - 1022), below(2) ? 0.0 : -0.0);
}

int main(int argc, char **argv)
{
    if (argc != 2 || hood_init() != 0) {
        return 2;
    }
    for (int round = 0, rounds = (int)strtol(argv[1], NULL, 10); round < rounds; round++) {
        one_round(round);
    }
    printf("%ld\n", compared);
    return wrong != 0;
}
