"""The cycle rules, the memory map, and what a call measures."""

import pytest

from hood.emulator import Fault, Machine, Stop
from hood.emulator.library import FLASH, RAM
from support import arm

# Each runs word-aligned, with r0 pointing to itself and r1 zero.
CYCLES = {
    "nop": 1,
    "umaal r2, r3, r1, r1; smlad r2, r1, r1, r2": 2,
    "ldr r2, [r0]": 2,
    "ldr r2, [r0]; ldr r3, [r0]; ldrb r2, [r0]": 4,
    "ldr r2, [r0]; ldr r3, [r2]": 4,
    "ldr.w r2, [r0], #4; ldr.w r3, [r0]": 3,
    "str r2, [r0]": 1,
    "str r2, [r0, r1]": 2,
    "ldrd r2, r3, [r0]; strd r2, r3, [r0]": 6,
    "ldm r0, {r1-r3}; stm r0, {r1, r2}": 7,
    "adds r0, #4; ldr r2, [r0]": 4,
    "adds r0, #4; nop; ldr r2, [r0]": 4,
    "adds r0, #4; str r2, [r0]": 3,
    "ldr r2, [r0]; ldr.w r3, [r0]": 4,
    "nop; ldr.w r3, [r0]": 3,
    "ldr r2, [r0, #1]": 4,
    "b 1f; nop; 1: nop.w": 3,
    "b 1f; 1: nop.w": 4,
    "cbnz r1, 1f; nop; 1:": 2,
    "cbz r1, 1f; nop; 1:": 2,
    "adr.w r2, 1f + 1; bx r2; 1:": 4,
    "adr.w r2, 1f + 1; str r2, [r0]; nop; ldr pc, [r0]; 1:": 8,
    "cmp r1, #0; ite ne; ldrne r2, [r0]; moveq r2, r1": 3,
    "cmp.w r1, #0; it eq; moveq r2, r1": 3,
    "vmov s0, r1; vmov r2, r3, s0, s1": 3,
    "udiv r2, r1, r0": 2,
    "mvn r2, #0; movs r3, #1; udiv r2, r2, r3": 14,
}


@pytest.fixture(scope="module")
def timed(tmp_path_factory):
    bodies = {f"f{k}": f"{body}; bx lr" for k, body in enumerate(CYCLES)}
    return arm.assemble(tmp_path_factory.mktemp("cycles"), **bodies)


@pytest.mark.parametrize(("index", "body"), list(enumerate(CYCLES)))
def test_cycle_rule(timed, index, body):
    cell = timed.alloc(16)
    timed.write_word(cell, cell)
    timed.call(f"f{index}", cell, 0)
    assert timed.last.cycles - 2 == CYCLES[body]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return arm.assemble(
        tmp_path_factory.mktemp("program"),
        load="ldr r0, [r0]; bx lr",
        load2="ldrd r0, r1, [r0]; bx lr",
        store="str r1, [r0]; bx lr",
        jump="bx r0",
        floating="vadd.f32 s0, s0, s0; bx lr",
        careless="adds r7, #1; bx lr",
        forever="b forever",
        bottomless="push {r4, lr}; bl bottomless",
        sixth="ldr r0, [sp, #4]; bx lr",
        outer="push {r4, lr}; bl middle; movs r0, #3; bl recursive; pop {r4, pc}",
        middle="nop; b leaf",
        leaf="nop; nop; bx lr",
        recursive="push {r4, lr}; subs r0, #1; beq 1f; bl recursive; 1: pop {r4, pc}",
        switch="tbb [pc, r0]; 1: .byte (2f - 1b) / 2, (3f - 1b) / 2; 2: movs r0, #7; bx lr;"
        "3: ldrex r2, [r1]; strex r0, r2, [r1]; bx lr",
        flags="msr APSR_nzcvqg, r0; mrs r0, APSR; bx lr",
        sleeper="ldr r2, [r0]; strh r2, [r0, #4]; wfi; bkpt #7; 1: b 1b",
    )


@pytest.mark.parametrize(
    ("function", "argument", "message"),
    [
        ("load", 0, "read of unmapped address 0x00000000, at load"),
        ("load", RAM - 2, "read of unmapped"),
        ("load2", RAM + 2, "misaligned"),
        ("store", FLASH, "read-only"),
        ("jump", 0x1001, "jump to unmapped"),
        ("jump", FLASH, "not Thumb"),
        ("floating", 0, "floating-point"),
        ("careless", 0, "did not preserve r7"),
        ("forever", 0, "had not returned"),
        ("bottomless", 0, "write to unmapped"),
    ],
)
def test_a_fault_names_its_cause_and_the_machine_goes_on(program, function, argument, message):
    with pytest.raises(Fault, match=message):
        program.call(function, argument, limit=10**6)
    assert program.call("sixth", 1, 2, 3, 4, 5, 6) == 6


def test_table_branches_exclusives_and_the_status_register(program):
    assert [program.call("switch", k, RAM) for k in (0, 1)] == [7, 0]
    assert program.call("flags", 0xA8050000) == program.apsr == 0xA8050000


def test_the_profile_follows_tail_calls_and_counts_a_recursion_once(program):
    program.start_profile()
    program.call("outer")
    profile = program.profile()
    assert {name: share.calls for name, share in profile.items()} == {
        "outer": 1,
        "middle": 1,
        "leaf": 1,
        "recursive": 3,
    }
    assert sum(share.own_cycles for share in profile.values()) == program.last.cycles
    assert profile["outer"].inclusive_cycles == program.last.cycles
    assert profile["middle"].inclusive_cycles == 3 + 4
    assert profile["recursive"].inclusive_cycles == profile["recursive"].own_cycles
    assert program.last.stack_bytes == 32


def test_a_hook_runs_before_each_visit(program):
    seen = []
    program.hook("recursive", lambda: seen.append(program.reg[0]))
    program.call("outer")
    program.hook("recursive", None)
    program.call("outer")
    assert seen == [3, 2, 1]


def test_a_power_trace_has_each_cycles_leakage(program):
    program.state.core[:2] = 0, 0
    program.start_power_trace(100)
    program.call("store", program.alloc(4), 0b111)
    assert list(program.end_power_trace()) == [3 + 3 + 3 + 3, 0, 0]  # value, two buses, memory


def booted(program, **peripheral):
    machine = Machine()
    machine.map(FLASH, 1 << 20, writable=False)
    machine.map(RAM, 256)
    machine.map_io(0x4000_0000, 8, **peripheral)
    machine.load(program.image)
    machine.write_word(RAM, RAM + 256)
    machine.write_word(RAM + 4, program.image.address("sleeper") | 1)
    machine.reset(RAM)
    machine.reg[0] = 0x4000_0000
    return machine


def test_peripherals_sleep_and_breakpoints(program):
    events = []
    machine = booted(program, read=lambda *_: 0x12345678, write=lambda *a: events.append(a))
    machine.on_breakpoint = lambda code: (events.append(code), machine.halt())
    assert [machine.run(100) for _ in range(3)] == [Stop.SLEEP, Stop.HALTED, Stop.BUDGET]
    assert events == [(0x4000_0004, 2, 0x5678), 7]


def test_a_callbacks_exception_reaches_the_caller(program):
    with pytest.raises(ZeroDivisionError):
        booted(program, read=lambda *_: 1 // 0, write=print).run(100)


def test_changed_code_is_decoded_again(tmp_path):
    library = arm.assemble(tmp_path, f="cmp r0, r0; it ne; movne r0, #1; bx lr")
    assert library.call("f", 0) == 0
    library.write(library.image.address("f") + 2, b"\x08\xbf")  # IT EQ
    assert library.call("f", 0) == 1
