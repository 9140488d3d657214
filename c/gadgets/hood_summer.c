/* PINI: an isolated term is in its own share's place, and the rest is PINI gadgets. */
#include "hood_summer.h"

#include "hood_shares.h"

/* A carry-save step: sum + second + third becomes sum + second, with one AND. */
static void compress(hood_summer *s, hood_b32 *carry)
{
    hood_b32_xor(&s->differ, &s->sum, &s->second);
    hood_b32_xor(&s->sum, &s->differ, &s->third);
    hood_b32_select(&s->third, &s->differ, &s->third, &s->second); /* the majority */
    hood_b32_shl(&s->second, &s->third, 1);
    hood_b32_xor(&s->second, &s->second, carry);
    hood_b32_shr(carry, &s->third, 31);
}

void hood_summer_add(hood_summer *summer, const uint32_t *terms)
{
    hood_shares_isolate(summer->second.xor_share, terms, 1);
    for (size_t i = 2; i < HOOD_SHARES; i++) {
        hood_shares_isolate(summer->third.xor_share, terms, i);
        compress(summer, &summer->carries[i - 1]);
    }
    hood_b32_add_carry(&summer->sum, &summer->carries[0], &summer->sum, &summer->second);
}
