/* The leakage model (docs/instruments.md): which samples each event gives.
 *
 * The includer defines buses(), sample_weight() and sample_change(). */
#ifndef CHANNELS_H
#define CHANNELS_H

#include "core.h"

/* hood.leakage.model lists these in the same order. */
enum channel {
    BUS_RN,
    BUS_RM,
    BUS_ACCUMULATOR,
    BUS_RESULT,
    BUS_DATA,
    BUS_LOADS,
    BUS_STORES,
    BUSES,
    CHANNEL_VALUE = BUSES,
    CHANNEL_REGISTER,
    CHANNEL_MEMORY,
};

/* The last word on each bus. Loads and stores each keep theirs; the data bus holds one of those. */
typedef struct {
    Word last[BUSES];
    uint32_t data_bus; /* BUS_LOADS or BUS_STORES */
} Buses;

INLINE Buses *buses(Engine *e);
INLINE void sample_weight(Engine *e, enum channel channel, const Word value);
/* Samples the distance between `held` and `value`. */
INLINE void sample_change(Engine *e, enum channel channel, const Word held, const Word value);

INLINE void drive(Engine *e, enum channel bus, const uint32_t *restrict value)
{
    uint32_t *restrict last = buses(e)->last[bus];

    sample_change(e, bus, last, value);
    EACH_LANE last[l] = value[l];
}

INLINE void read_operands(Engine *e, const Insn *i)
{
    const unsigned second_rm = i->op == OP_MOV2 ? (unsigned)i->list : ZERO;
    const unsigned registers[5] = {i->rn, i->rm, second_rm, i->ra, i->ra2};
    static const uint8_t bus[5] = {BUS_RN, BUS_RM, BUS_RM, BUS_ACCUMULATOR, BUS_ACCUMULATOR};

    for (int k = 0; k < 5; k++) {
        if (registers[k] != ZERO) {
            drive(e, bus[k], e->core.r[registers[k]]);
        }
    }
}

INLINE void leak_register(Engine *e, unsigned reg, const Word value)
{
    if (reg != SINK) {
        sample_change(e, CHANNEL_REGISTER, e->core.r[reg], value);
    }
}

INLINE void leak_result(Engine *e, unsigned reg, const Word value)
{
    sample_weight(e, CHANNEL_VALUE, value);
    drive(e, BUS_RESULT, value);
    leak_register(e, reg, value);
}

/* `path` is BUS_LOADS or BUS_STORES. Within a run of either, its sample would repeat the data
 * bus's. */
INLINE void leak_transfer(Engine *e, enum channel path, const Word value)
{
    Buses *b = buses(e);

    sample_weight(e, CHANNEL_VALUE, value);
    sample_change(e, BUS_DATA, b->last[b->data_bus], value);
    if (b->data_bus == path) {
        EACH_LANE b->last[path][l] = value[l];
    } else {
        drive(e, path, value);
    }
    b->data_bus = path;
}

#endif
