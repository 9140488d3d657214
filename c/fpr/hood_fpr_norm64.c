/* Where the paper tests for zeros before each of six shifts, this counts them all at once. */
#include "hood_fpr_steps.h"

void hood_fpr_norm64(hood_b64 *z, hood_b32 *count, const hood_b64 *x)
{
    struct {
        hood_b64 reversed, run;
        hood_b32 low, high;
    } t;

    hood_b64_high(&t.low, x);
    hood_b64_low(&t.high, x);
    hood_b32_reverse(&t.low, &t.low);
    hood_b32_reverse(&t.high, &t.high);
    hood_b64_join(&t.reversed, &t.low, &t.high);

    /* Subtracting one flips the trailing zeros, and the one above them. */
    hood_b64_set(&t.run, UINT64_MAX);
    hood_b64_add(&t.run, &t.run, &t.reversed);
    hood_b64_xor(&t.run, &t.run, &t.reversed);
    hood_b64_shr(&t.run, &t.run, 1);

    hood_b64_low(&t.low, &t.run);
    hood_b64_high(&t.high, &t.run);
    hood_b32_run_length(&t.low, &t.low);
    hood_b32_run_length(&t.high, &t.high);
    hood_b32_xor(count, &t.low, &t.high); /* `high` is zero unless `low` is 32 */
    hood_b64_shl_secret(z, x, count);
    hood_wipe(&t, sizeof t);
}
