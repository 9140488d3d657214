/* faults FIRST COUNT: for each seed, flips one bit of the key or the workspace at one tick of a
 * signature, and prints the status and any output. The secret key comes on standard input. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hood.h"
#include "hood_host.h"

#define DEGREE 512
#define UNWRITTEN 0xA5

static struct {
    uint8_t *key;
    uint8_t *workspace;
} memory;
static uint64_t ticks;
static uint64_t fatal_tick;
static unsigned counted_from; /* the percentage at which ticks start to count */
static uint8_t *victim;
static uint8_t bit;

static void tick(void *context, unsigned percent)
{
    (void)context;
    if (percent >= counted_from && ++ticks == fatal_tick) {
        *victim ^= bit;
    }
}

static void run(const uint8_t *secret_key, int print)
{
    hood_key key = {memory.key, HOOD_KEY_BYTES(DEGREE)};
    hood_workspace workspace = {memory.workspace, HOOD_SIGN_WORKSPACE_BYTES(DEGREE), NULL, NULL};
    uint8_t signature[HOOD_MAX_SIGNATURE_BYTES(DEGREE)];
    size_t length = sizeof signature;

    if (hood_key_import(&key, secret_key, HOOD_SECRET_KEY_BYTES(DEGREE), &workspace) != HOOD_OK) {
        abort();
    }
    memset(signature, UNWRITTEN, sizeof signature);
    workspace.progress = tick;
    ticks = 0;
    const int status = hood_sign(signature, &length, HOOD_PADDED, "fault", 5, &key, &workspace);

    if (print) {
        printf("%d %d ", ticks >= fatal_tick, status);
        for (size_t i = 0; i < length; i++) {
            printf("%02x", signature[i]);
        }
        printf("\n");
    }
}

int main(int argc, char **argv)
{
    uint8_t secret_key[HOOD_SECRET_KEY_BYTES(DEGREE)];

    if (argc != 3 || fread(secret_key, sizeof secret_key, 1, stdin) != 1 ||
        hood_init() != HOOD_OK) {
        return 2;
    }
    const uint64_t first = strtoul(argv[1], NULL, 10);
    const uint64_t count = strtoul(argv[2], NULL, 10);

    /* On the heap and of the exact sizes, so that ASan sees any overrun. */
    memory.key = malloc(HOOD_KEY_BYTES(DEGREE));
    memory.workspace = malloc(HOOD_SIGN_WORKSPACE_BYTES(DEGREE));
    /* A quarter of the flips land in the last steps, where s2 is formed and checked. */
    const unsigned starts[2] = {0, 98};
    const size_t in_use[2] = {HOOD_SIGN_WORKSPACE_BYTES(DEGREE), 18 * DEGREE};
    uint64_t usual_ticks[2];

    for (int late = 0; late < 2; late++) {
        counted_from = starts[late];
        run(secret_key, 0);
        usual_ticks[late] = ticks;
    }
    for (uint64_t seed = first; seed < first + count; seed++) {
        hood_host_seed(seed + 1);
        const int late = seed % 8 < 2;

        counted_from = starts[late];
        fatal_tick = 1 + hood_host_random() % usual_ticks[late];
        bit = (uint8_t)(1 << hood_host_random() % 8);
        victim = seed % 2 == 0 ? memory.key + hood_host_random() % HOOD_KEY_BYTES(DEGREE)
                               : memory.workspace + hood_host_random() % in_use[late];
        run(secret_key, 1);
    }
    free(memory.key);
    free(memory.workspace);
    return 0;
}
