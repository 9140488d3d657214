/* Taint tracking: by the byte in memory, by the word in registers, and by the flag.
 *
 * A tainted value that steers an address, a branch or a division, or that compiled code computes
 * with, loads or stores, stops the run with STOP_DEPENDS. The instruction has then had no effect;
 * the host may clear the taint and run it again. So does a mask that is handed out twice. */
#include "scalar.h"

enum { FLAG_N = REGISTERS, FLAG_Z, FLAG_C, FLAG_V, FLAG_Q, FLAG_GE };

/* Between hooks, taint[SINK] holds the taint of the value in flight. */
#define TAINT e->m.taint

static __attribute__((noinline)) void refuse(Engine *e, enum use use)
{
    e->m.pc = e->m.stopped_at;
    stop(e, STOP_DEPENDS, use);
}

INLINE void refuse_if_compiled(Engine *e, unsigned taint)
{
    if (taint && (site_at(e, e->m.stopped_at)->roles & ROLE_COMPILED)) {
        refuse(e, USE_COMPILED);
    }
}

INLINE void observe_instruction(Engine *e, const Site *site)
{
    static const uint8_t nzcv[7] = {4, 2, 8, 1, 6, 9, 13}; /* the flags that each condition reads */

    if (site->insn.marks & CONDITIONAL) {
        unsigned tainted =
            TAINT[FLAG_N] << 3 | TAINT[FLAG_Z] << 2 | TAINT[FLAG_C] << 1 | TAINT[FLAG_V];
        if (tainted & nzcv[site->insn.cond >> 1]) {
            refuse(e, USE_FLOW);
        }
    }
}

/* The taint of operands that an instruction does not name. */
static unsigned hidden_operands(const Engine *e, const Insn *i)
{
    switch (i->op) {
    case OP_ADC:
    case OP_SBC:
        return TAINT[FLAG_C];
    case OP_SEL:
        return TAINT[FLAG_GE];
    case OP_MOVT:
        return TAINT[i->rd];
    case OP_MOV2:
        return TAINT[i->list];
    case OP_MRS:
        return memchr(&TAINT[FLAG_N], 1, 6) != NULL;
    default:
        return i->op <= OP_RSB && i->shift == RRX ? TAINT[FLAG_C] : 0;
    }
}

static void taint_flags(Engine *e, const Insn *i, uint8_t taint)
{
    if (i->flags & SET_FLAGS) {
        TAINT[FLAG_N] = TAINT[FLAG_Z] = taint;
        if (i->op >= OP_ADD && i->op <= OP_RSB) {
            TAINT[FLAG_C] = TAINT[FLAG_V] = taint;
        } else if (i->op == OP_SHIFT) { /* a shift by zero keeps the carry */
            TAINT[FLAG_C] = taint | (e->core.r[i->rm][0] & 0xFF ? 0 : TAINT[FLAG_C]);
        } else if (i->amount != 0 || (i->flags & IMM_CARRY)) {
            TAINT[FLAG_C] = TAINT[i->rm];
        }
    } else if (i->op == OP_PARALLEL && i->amount == WRAP) {
        TAINT[FLAG_GE] = taint;
    } else if (i->op == OP_MSR) {
        memset(&TAINT[FLAG_N], taint, i->imm & 2 ? 5 : 0);
        TAINT[FLAG_GE] = i->imm & 1 ? taint : TAINT[FLAG_GE];
    } else if ((i->op >= OP_SAT && i->op <= OP_QADD) || (i->op >= OP_SMLAXY && i->op <= OP_SMLAD)) {
        TAINT[FLAG_Q] |= taint;
    }
}

INLINE void read_operands(Engine *e, const Insn *i)
{
    uint8_t taint =
        TAINT[i->rn] | TAINT[i->rm] | TAINT[i->ra] | TAINT[i->ra2] | hidden_operands(e, i);

    refuse_if_compiled(e, taint);
    if (i->rn == i->rm && i->amount == 0 && (i->op == OP_EOR || i->op == OP_SUB)) {
        taint = 0;
    }
    taint_flags(e, i, taint);
    TAINT[SINK] = taint;
}

INLINE void observe_result(Engine *e, unsigned reg, const Word value)
{
    (void)value;
    TAINT[reg] = TAINT[SINK];
}

INLINE void observe_register(Engine *e, unsigned reg, const Word value, bool loaded)
{
    (void)value;
    TAINT[reg] = loaded && TAINT[SINK];
}

INLINE void observe_public(Engine *e, unsigned reg, enum use use)
{
    if (UNLIKELY(TAINT[reg])) {
        refuse(e, use);
    }
}

INLINE uint8_t *shadow(Engine *e, uint32_t address, unsigned width)
{
    const Region *r = e->m.recent[address >> 24];

    if ((uint64_t)(address - r->base) + width <= r->size && r->taint != NULL) {
        return r->taint + (address - r->base);
    }
    return machine_taint(&e->m, address, width);
}

/* The pool is a count of unused bytes, then the words. Lowering the count hands words out. */
static void watch_draw(Engine *e, uint32_t unused_bytes)
{
    uint32_t before;

    machine_load(&e->m, e->m.pool, 4, &before);
    /* One store may stand for a refill and a draw, so fresh words above the old count go too. */
    for (uint32_t k = unused_bytes / 4; k < e->m.pool_words && (k < before / 4 || e->m.fresh[k]);
         k++) {
        if (!e->m.fresh[k]) {
            refuse(e, USE_TWICE);
        }
        e->m.fresh[k] = false;
    }
}

INLINE bool *pool_word(Engine *e, uint32_t address)
{
    uint32_t k = (address - e->m.pool - 4) / 4;

    return k < e->m.pool_words ? &e->m.fresh[k] : NULL;
}

INLINE void observe_load(Engine *e, uint32_t address, unsigned width)
{
    const uint8_t *bytes = shadow(e, address, width);
    const bool *fresh = pool_word(e, address);

    if (fresh != NULL && *fresh) { /* a later draw will hand it out again */
        refuse(e, USE_UNDRAWN);
    }
    TAINT[SINK] =
        bytes != NULL && (bytes[0] | bytes[width / 2] | bytes[width / 4] | bytes[width - 1]);
    refuse_if_compiled(e, TAINT[SINK]);
}

INLINE void observe_store(Engine *e, uint32_t address, unsigned width, unsigned reg)
{
    uint8_t *bytes = shadow(e, address, width);

    refuse_if_compiled(e, TAINT[reg]);
    if (address == e->m.pool && e->m.pool_words != 0) {
        watch_draw(e, e->core.r[reg][0]);
    } else if (pool_word(e, address) != NULL) {
        *pool_word(e, address) = TAINT[reg];
    }
    if (bytes != NULL) {
        bytes[0] = bytes[width / 2] = bytes[width / 4] = bytes[width - 1] = TAINT[reg];
    }
}

enum stop run_taint(Engine *e)
{
    return run(e);
}
