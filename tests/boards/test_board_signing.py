"""Each board's own image, on its model, driven through pyserial."""

import os

import pytest

from hood.board import Line
from hood.board.boards import FLASH_START
from hood.device import Key, UnsupportedError
from support.api import verifies
from support.boards import (
    CW308,
    DISCOVERY,
    FAST,
    NUCLEO,
    STM32_BOARDS,
    attach,
    key_pair,
    model,
    over_serial,
)
from support.build import configurations, settings

MESSAGE = bytes(range(256)) * 3


def unused_stack(board):
    """The paint that the latest operation left, at the bottom of the stack's RAM."""
    top = board.machine.read_word(FLASH_START)
    bottom = max(base for base in board.board.chip.ram if base < top)
    assert top - bottom < 32768  # so that an overflow faults
    words = board.machine.read(bottom, top - bottom)
    return len(words) - len(words.lstrip(bytes.fromhex("87e1c3a5")))


@pytest.mark.parametrize(
    ("name", "options"), [(DISCOVERY, []), *((name, [FAST]) for name in STM32_BOARDS)]
)
def test_a_provisioned_board_signs_after_a_power_cycle(name, options):
    board = model(name, *options)
    public, secret = key_pair()
    with over_serial(Line(board)) as device:
        assert device.provision(secret) == public
    board.power_cycle()
    stages = []
    with over_serial(Line(board)) as device:
        signature = device.sign(MESSAGE, progress=stages.append)
        info = device.info()
    assert verifies(public, MESSAGE, signature)
    assert (info.board, info.key_degree, info.modelled) == (name, 512, True)
    assert info.clock_hz == pytest.approx(board.rcc.core_hz(), rel=0.002)
    assert {stage.stage for stage in stages} == {"sending", "working"}


@pytest.mark.parametrize("engine", ["exact", "fast"])
def test_falcon_1024_fits_an_f4_with_stack_to_spare(engine):
    board = model(DISCOVERY, f"ENGINE={engine}", "DEGREE=1024", "CLOCK=fast")
    device = attach(board)
    public, secret = key_pair(1024)
    signature = device.sign(MESSAGE, secret)
    assert verifies(public, MESSAGE, signature)
    assert unused_stack(board) > 256
    assert device.verify(public, signature, MESSAGE)
    assert unused_stack(board) > 256
    assert device.info().clock_hz == 168_000_000


def test_an_image_refuses_the_degree_that_it_has_no_room_for():
    device = attach(model(CW308, "SHARES=3"))
    assert device.info().degrees == (512,)
    with pytest.raises(UnsupportedError, match="Falcon-1024 does not fit"):
        device.import_key(key_pair(1024)[1])


def test_the_fast_clock_of_the_l4_is_within_its_limits():
    board = model(NUCLEO, "CLOCK=fast")
    public, secret = key_pair()
    assert attach(board).provision(secret) == public
    assert board.rcc.core_hz() == 80_000_000


@pytest.mark.long
@pytest.mark.parametrize("name", STM32_BOARDS)
def test_every_configuration_makes_a_key_and_signs_at_each_degree_that_it_offers(name):
    for engine, shares in configurations():
        board = model(name, *settings(shares, engine))
        device = attach(board)
        for degree in device.info().degrees:
            public = device.provision(degree=degree, replace=True)
            assert unused_stack(board) > 256
            assert verifies(public, MESSAGE, device.sign(MESSAGE, Key.PROVISIONED))
            assert unused_stack(board) > 256


@pytest.mark.skipif("OPENCM3_DIR" not in os.environ, reason="OPENCM3_DIR names no libopencm3")
@pytest.mark.parametrize(
    ("name", "clock"),
    [(CW308, "bench"), *((b, c) for b in (DISCOVERY, NUCLEO) for c in ("bench", "fast"))],
)
def test_the_libopencm3_variant_signs(name, clock):
    board = model(name, f"CLOCK={clock}", f"OPENCM3_DIR={os.environ['OPENCM3_DIR']}")
    public, secret = key_pair()
    with over_serial(Line(board)) as device:
        assert device.info().libopencm3
        assert device.info().clock_hz == pytest.approx(board.rcc.core_hz(), rel=0.002)
        assert device.provision(secret) == public
        assert verifies(public, MESSAGE, device.sign(MESSAGE))
