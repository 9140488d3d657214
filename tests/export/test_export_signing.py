"""The checks of pqm4's test.py, testvectors.py and stack benchmark, on the emulator."""

import random
import re
import subprocess

import pytest
from exported import Scheme, attach, compiler, detach

from support import falcon
from support.api import PEERS, keypair, verifies
from support.build import ROOT, make
from support.vectors import each_record

long = pytest.mark.long
MESSAGE = b"a report of some length, " * 9


def known_answer(folder, record, in_place):
    stream = folder.give(record.keyseed + record.nonce + record.signseed)
    assert folder.keypair() == (record.pk, record.sk)
    assert folder.sign(record.msg, record.sk, in_place) == record.sm
    assert stream.read() == b""
    assert folder.open(record.sm, record.pk, in_place) == record.msg
    assert folder.verify(record.sig, record.msg, record.pk)


def static_bytes(folder):
    sizes = subprocess.check_output(["arm-none-eabi-size", folder.arm.image.path], text=True)
    return sum(map(int, sizes.splitlines()[1].split()[1:3]))


def promised(folder, source, expression):
    """The value of a constant in a folder's headers."""
    source.write_text(f'#include "hood_pqm4_boards.h"\nint promised = {expression};\n')
    assembly = compiler("-S", f"-I{folder}", source, "-o", "-").stdout
    return int(re.search(r"\.word\s+(\d+)", assembly)[1])


@pytest.mark.parametrize(
    ("degree", "name", "flags"),
    [
        (512, "masked2", "-O3"),
        (512, "masked2", "-O0"),
        (512, "masked2", "-Os"),
        (512, "masked2", "-O3 -flto"),
        (1024, "masked2", "-O3"),
        (512, "masked3", "-O3"),
        pytest.param(1024, "masked3", "-O3", marks=long),
        pytest.param(512, "masked3", "-O0", marks=long),
        pytest.param(512, "masked3", "-Os -flto", marks=long),
    ],
)
def test_a_known_answer_in_place(scheme, vectors, degree, name, flags):
    record = random.Random(name + flags).choice(vectors(f"sign-falcon{degree}")[:10])
    known_answer(scheme(degree, name, flags), record, in_place=True)


@long
@pytest.mark.parametrize("name", ["masked2", "masked3"])
@pytest.mark.parametrize("record", each_record("sign-falcon512") + each_record("sign-falcon1024"))
def test_every_known_answer(scheme, record, name):
    folder = scheme(1 << record.pk[0], name)
    known_answer(folder, record, in_place=True)
    folder.give(record.nonce + record.signseed)
    assert folder.signature(record.msg, record.sk) == record.sig


@pytest.mark.parametrize(
    ("degree", "name", "flags"),
    [
        (512, "masked2", "-O3"),
        (512, "masked2-fresh", "-O3"),
        (512, "masked2-fast", "-O3"),
        pytest.param(512, "masked2-fast", "-O0", marks=long),
        pytest.param(512, "masked2-fast", "-Os -flto", marks=long),
        pytest.param(512, "masked3-fresh", "-O3", marks=long),
        *(
            pytest.param(1024, name, "-O3", marks=long)
            for name in ("masked2-fresh", "masked3-fresh", "masked2-fast")
        ),
    ],
)
def test_round_trip_within_the_promised_ram(scheme, schemes, tmp_path, degree, name, flags):
    folder = scheme(degree, name, flags)
    pk, sk = folder.keypair()
    assert degree > 512 or folder.deepest + static_bytes(folder) <= 32 * 1024
    signed = folder.sign(MESSAGE, sk)
    assert PEERS[degree].verify(pk, MESSAGE, detach(signed)[0])
    assert folder.open(signed, pk) == MESSAGE
    assert folder.open(signed, keypair(degree)[0]) is None

    headers, probe = schemes / f"falcon-{degree}/m4f-{name}", tmp_path / "probe.c"
    assert folder.deepest <= promised(headers, probe, f"HOOD_NIST_STACK_BYTES({degree})")
    assert static_bytes(folder) <= promised(headers, probe, "HOOD_PQM4_STATIC_BYTES")
    if degree == 512 and name.startswith("masked2"):
        assert folder.deepest + static_bytes(folder) <= 90 * 1024


@pytest.mark.parametrize("flags", ["-O0", "-O3 -flto"])
def test_keypair_leaves_nothing_of_the_key_on_the_stack(scheme, flags):
    def dead_stack(seed):
        folder = scheme(512, "masked2", flags)
        folder.give(seed.to_bytes(48, "little"))
        assert folder.keypair()
        return folder.arm.read(folder.arm.reg[13] - 65536, 65536)

    assert dead_stack(1) == dead_stack(2)


def test_the_fresh_salt_depends_on_randombytes_and_on_entropy(scheme):
    pk, sk = keypair(512)

    def salt(randombytes, entropy):
        folder = scheme(512, "masked2-fast", seed=entropy)
        folder.give(bytes([randombytes]) * 40)
        signature = folder.signature(MESSAGE, sk)
        assert verifies(pk, MESSAGE, signature)
        return signature[1:41]

    assert len({salt(0, 0), salt(0, 0), salt(0, 1), salt(1, 0)}) == 3


def test_failures_write_nothing_and_do_not_stick(scheme):
    folder, (pk, sk) = scheme(512, "masked2-fast"), keypair(512)
    working = folder.arm.entropy
    for broken in (lambda size: None, bytes):
        folder.arm.entropy = broken
        assert folder.sign(MESSAGE, sk, in_place=True) is None
    folder.arm.entropy = working
    assert folder.sign(MESSAGE, sk[:-1] + bytes([sk[-1] ^ 1]), in_place=True) is None
    assert folder.signature(MESSAGE, keypair(1024)[1]) is None
    assert folder.open(folder.sign(b"", sk), pk) == b""
    folder.arm.replay = lambda size: None
    assert folder.keypair() is None


@pytest.mark.parametrize("degree", [512, 1024])
def test_open_takes_a_peers_signature_and_refuses_bad_framing(scheme, degree):
    folder, (pk, sk) = scheme(degree, "masked2"), keypair(degree)
    while len(signature := PEERS[degree].sign(sk, MESSAGE)) >= falcon.PADDED_BYTES[pk[0]] - 1:
        pass
    signed = attach(signature, MESSAGE)
    assert folder.open(signed, pk, in_place=True) == MESSAGE
    padded = signature.ljust(falcon.PADDED_BYTES[pk[0]], b"\0")
    assert folder.open(attach(padded, MESSAGE), pk) == MESSAGE
    assert not folder.verify(signed, MESSAGE, pk)
    header_at = 42 + len(MESSAGE)
    for bad in (
        *(signed[:end] for end in (0, 2, 41, 42, 43, -1)),
        *(length.to_bytes(2) + signed[2:] for length in (0, 1, len(signed) - 41, 0xFFFF)),
        signed[:header_at] + signature[:1] + signed[header_at + 1 :],
        attach(signature + b"\0", MESSAGE),
        attach(signature, MESSAGE[1:]),
    ):
        assert folder.open(bad, pk, in_place=True) is None


def test_the_stand_in_entropy_lets_mps2_sign(scheme):
    folder, (pk, sk) = scheme(512, "masked2-fast", "-O1 -DMPS2_AN386"), keypair(512)
    folder.arm.entropy = lambda size: None
    assert verifies(pk, MESSAGE, folder.signature(MESSAGE, sk))


@pytest.mark.parametrize("degree", [512, pytest.param(1024, marks=long)])
def test_the_pqclean_shim_as_make_lib_ships_it(tmp_path, degree):
    make("lib", f"OUT={tmp_path}", "ENGINE=fast")
    image, harness = tmp_path / "shim.elf", ROOT / "boards/harness/harness"
    inputs = tmp_path / "src/hood_pqclean.c", f"{harness}.S", tmp_path / "libhood.a"
    done = compiler(
        f"-I{tmp_path}/include", "-nostartfiles", f"-T{harness}.ld", *inputs, "-o", image
    )
    assert done.returncode == 0, done.stderr
    shim = Scheme(image, tmp_path / "include/hood_pqclean.h", f"PQCLEAN_FALCON{degree}_CLEAN_")
    shim.give(b"")
    pk, sk = shim.keypair()
    signature = shim.signature(MESSAGE, sk)
    assert PEERS[degree].verify(pk, MESSAGE, signature)
    assert shim.verify(signature, MESSAGE, pk)
    assert not shim.verify(signature, MESSAGE[1:], pk)
    assert shim.open(shim.sign(MESSAGE, sk, in_place=True), pk) == MESSAGE
