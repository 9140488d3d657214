"""The twins, and how the assembly uses the mask pool."""

import ctypes
from random import Random

import numpy as np
import pytest

from hood.emulator import Library
from hood.emulator.gadget_calls import is_right
from hood.gadgets import fpr, words
from hood.gadgets.frame import Frame
from hood.gadgets.spec import Const, Public
from hood.images import Config

GADGETS = [*words.GADGETS, *fpr.GADGETS]
GENERATOR = ("hood_rand_pool", "hood_rand_generator")
each_share_count = pytest.mark.parametrize("shares", [2, 3, 4])


def trials(gadget, shares, count):
    """(frame, case, its masked memory)"""
    frame, masks = Frame(gadget, shares), np.random.default_rng(shares)
    for case in [*gadget.fixed, *frame.random_cases(count, Random(shares))]:
        yield frame, case, frame.encode(frame.flatten([case]), 1, masks)[0].tobytes()


def on_arm(library, frame, case, block):
    library.write(library.heap, block)
    r0 = library.call(frame.gadget.symbol, *frame.calls(library.heap, case)[0])
    return library.read(library.heap, frame.size), r0 * frame.gadget.returns


def on_twins(host, frame, case, block):
    memory = (ctypes.c_uint64 * (frame.size // 8)).from_buffer_copy(block)
    values = {arg.name: value for arg, value in zip(frame.inputs, case, strict=True)}

    def argument(arg):
        if isinstance(arg, Const):
            return arg.value
        if isinstance(arg, Public):
            return values[arg.name]
        return ctypes.addressof(memory) + frame.offsets[arg.name]

    function = host[frame.gadget.symbol]
    function.restype = ctypes.c_bool if frame.gadget.name == "declassify_bit" else ctypes.c_uint32
    result = function(*(ctypes.c_uint64(argument(arg)) for arg in frame.gadget.args))
    return bytes(memory), result * frame.gadget.returns


def copy_generator(host, library):
    for name in GENERATOR:
        symbol = library.image.symbols[name]
        state = library.read(symbol.address, symbol.size)
        ctypes.memmove(ctypes.addressof(ctypes.c_char.in_dll(host, name)), state, len(state))


def ran_fused_code(library):
    names = [name for name in library.profile() if name.startswith("hood_")]
    files = (library.image.source_file(library.image.address(name)) for name in names)
    return any(file.startswith("asm/fused") for file in files)


@each_share_count
def test_twins_are_right_and_match_the_generic_assembly_share_by_share(twins, shares):
    library, host, compared = Library(Config(shares=shares)), twins(shares), set()
    for gadget in GADGETS:
        library.start_profile()
        same = True
        for frame, case, block in trials(gadget, shares, 6):
            copy_generator(host, library)
            arm, twin = on_arm(library, frame, case, block), on_twins(host, frame, case, block)
            assert is_right(frame, case, frame.decode(*twin)), (gadget.name, case)
            same &= twin == arm
        if same:
            compared.add(gadget.name)
        else:
            assert ran_fused_code(library), gadget.name
    assert {"b32_and", "b64_select", "a128_mul", "b64_refresh"} <= compared
    assert shares < 4 or len(compared) == len(GADGETS)


def test_other_masks_give_other_shares(twins):
    library, host = Library(Config()), twins()
    gadget = next(gadget for gadget in GADGETS if gadget.name == "b32_and")
    trial = next(trials(gadget, 2, 1))
    copy_generator(host, library)
    host.hood_rand(ctypes.c_size_t(1))
    assert on_twins(host, *trial) != on_arm(library, *trial)


@each_share_count
def test_no_gadget_reads_a_mask_that_it_did_not_draw(shares):
    """The pool is handed out from the top down, so an overrun reads a word that is spent."""
    library, unused = Library(Config(shares=shares)), 200
    pool, rng = library.pool, Random(0)

    def result(trial, masks):
        library.write(pool.address, (4 * unused).to_bytes(4, "little") + masks)
        return on_arm(library, *trial)

    masks_matter = 0
    for gadget in GADGETS:
        trial, masks = next(trials(gadget, shares, 1)), rng.randbytes(pool.size - 4)
        expected, drawn = result(trial, masks), library.last.random_words
        if 0 < drawn <= unused:
            others = bytearray(rng.randbytes(len(masks)))
            own = slice(4 * (unused - drawn), 4 * unused)
            masks_matter += result(trial, bytes(others)) != expected
            others[own] = masks[own]
            assert result(trial, bytes(others)) == expected, gadget.name
    assert masks_matter > 30


def test_three_share_multiplication_draws_what_each_half_uses():
    """Its two draws lie side by side, where the test above cannot tell them apart."""
    library, reached = Library(Config(shares=3)), {}

    def spare_words(name):
        gadget = next(gadget for gadget in GADGETS if gadget.name == name)
        library.write_word(library.pool.address, library.pool.size - 4)
        on_arm(library, *next(trials(gadget, 3, 1)))
        top = library.pool.address + library.pool.size
        draw_end = reached.pop("second draw", top)
        return (draw_end - reached["finish"]) // 4

    def second_draw():
        reached["second draw"] = library.pool.address + 4 + library.read_word(library.pool.address)
        assert library.reg[12] == library.pool.address + library.pool.size

    library.hook("hood_fpr3_round_product", second_draw)
    library.hook("hood_fpr3_finish", lambda: reached.update(finish=library.reg[12]))
    assert spare_words("fpr_mul") == spare_words("fpr_mul_public") == spare_words("fpr_add")
