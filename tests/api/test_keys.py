"""Importing, generating, saving, loading and wiping masked keys."""

import itertools
import random
from functools import reduce
from operator import xor
from pathlib import Path

import pytest

from support.api import (
    ARGUMENT,
    CORRUPT,
    OK,
    PEERS,
    SECRET_KEY,
    TOO_SMALL,
    VERSION,
    Api,
    keypair,
    verifies,
)
from support.build import configurations

FIXTURES = Path(__file__).parent / "fixtures"
PUBLIC_BYTES = 908  # the header, and a Falcon-512 public key padded to whole words
PLANE_BYTES = 4 * 512 + 4


def planes(saved):
    return [saved[at : at + PLANE_BYTES] for at in range(PUBLIC_BYTES, len(saved), PLANE_BYTES)]


def joined(saved):
    words = (int.from_bytes(plane, "little") for plane in planes(saved))
    return reduce(xor, words).to_bytes(PLANE_BYTES, "little")


@pytest.mark.parametrize("degree", [512, 1024])
def test_an_imported_key_has_the_peers_public_key(api, degree):
    public, secret = keypair(degree)

    assert api.import_key(secret) == OK
    assert api.call("hood_key_degree", api.key) == degree
    assert api.public_key() == (OK, public)
    assert api.public_key(capacity=len(public) - 1)[0] == TOO_SMALL


@pytest.mark.parametrize("degree", [512, 1024])
def test_a_generated_key_signs(api, degree):
    assert api.call("hood_key_generate", api.key, degree, api.workspace) == OK
    assert not any(api.core.read(api.workspace_memory, api.workspace_bytes))
    assert verifies(api.public_key()[1], b"new", api.sign(b"new")[1])


def test_a_plain_pair_works_in_the_peer(api):
    public, secret = api.core.alloc(897), api.core.alloc(1281)

    assert api.call("hood_keypair", public, secret, 512, api.workspace) == OK
    signature = PEERS[512].sign(api.core.read(secret, 1281), b"theirs")
    assert verifies(api.core.read(public, 897), b"theirs", signature)


@pytest.mark.parametrize("degree", [0, 256, 513, 2048])
def test_other_degrees_are_refused(api, degree):
    assert api.call("hood_key_generate", api.key, degree, api.workspace) == ARGUMENT


@pytest.mark.parametrize("degree", [512, 1024])
def test_a_refused_import_keeps_the_old_key(api, degree):
    public, secret = keypair(degree)
    flipped = secret[:-1] + bytes([secret[-1] ^ 1])

    for bad in (
        b"",
        secret[:1] + bytes(len(secret) - 1),
        secret[:-1],
        secret + public,
        public,
        flipped,
    ):
        assert api.import_key(bad) == SECRET_KEY
    assert api.public_key() == (OK, keypair(512)[0])


def test_each_damaged_key_is_refused_within_five_million_cycles(vectors, engine):
    api = Api.on_arm(engine=engine)
    damaged = [record for record in vectors("badkeys") if record["reference"] != "signs"]
    # These are sound keys given to the wrong scheme. Here the header chooses the scheme.
    sound = {record.sk for record in vectors("badkeys") if record["reference"] == "signs"}

    assert sum(record["reference"] == "loops" for record in damaged) == 14
    for record in damaged:
        if record.sk not in sound:
            assert api.import_key(record.sk) == SECRET_KEY, record["note"]
            assert api.core.last.cycles < 5_000_000


def test_memory_that_will_not_do_is_refused(api):
    secret = keypair(512)[1]
    key, workspace = api.key, api.workspace

    cases = [
        (0, workspace, ARGUMENT),
        (key, 0, ARGUMENT),
        (api.words(0, 10**6), workspace, ARGUMENT),
        (api.words(api.key_memory + 4, 10**5), workspace, ARGUMENT),
        (api.words(api.key_memory, 5000), workspace, TOO_SMALL),
        (key, api.words(api.workspace_memory, 5000, 0, 0), TOO_SMALL),
    ]
    for *memory, expected in cases:
        api.key, api.workspace = memory
        assert api.import_key(secret) == expected


def test_every_use_gives_the_key_new_shares(api):
    def in_memory():
        return api.core.read(api.key_memory, PUBLIC_BYTES + 2 * PLANE_BYTES)

    seen = [in_memory()]
    for use in (api.public_key, api.save, lambda: api.sign(b"")):
        assert use()[0] == OK
        seen.append(in_memory())
    seen.append(api.save()[1])

    assert len({joined(key) for key in seen}) == 1
    for share in range(2):
        versions = [planes(key)[share] for key in seen] + [joined(seen[0])]
        for one, other in itertools.combinations(versions, 2):
            assert sum(a == b for a, b in zip(one, other, strict=True)) < 40  # 8 by chance


def test_the_saved_form_is_as_documented(api):
    saved, crc = api.save()[1], 0xFFFFFFFF
    plain = saved[:PUBLIC_BYTES] + joined(saved)
    for at in range(0, len(plain) - 4, 4):
        crc ^= int.from_bytes(plain[at : at + 4], "little")
        for _ in range(32):
            crc = crc << 1 ^ (0x104C11DB7 if crc >> 31 else 0)

    assert saved[:PUBLIC_BYTES] == b"HOOD\x01\x09\x02\x00" + keypair(512)[0] + bytes(3)
    assert joined(saved)[1024:1536] == keypair(512)[1][-512:]  # F
    assert plain[-4:] == crc.to_bytes(4, "little")


@pytest.mark.parametrize(("engine", "shares"), configurations())
@pytest.mark.parametrize("name", ["saved-v1-512-2", "saved-v1-1024-3"])
def test_a_key_saved_in_version_1_opens_in_every_configuration(engine, shares, name):
    saved = bytes.fromhex((FIXTURES / f"{name}.hex").read_text())
    api = Api.on_arm(shares, engine)
    public, secret = keypair(1 << saved[5])

    assert api.load(saved) == OK
    assert api.public_key() == (OK, public)
    loaded = api.save()[1]
    assert api.import_key(secret) == OK
    assert secrets_of(loaded) == secrets_of(api.save()[1])


def secrets_of(saved):
    size = (4 << saved[5]) + 4
    ends = range(len(saved), len(saved) - saved[6] * size, -size)
    return reduce(xor, (int.from_bytes(saved[end - size : end], "little") for end in ends))


@pytest.mark.parametrize("saved_shares", [2, 3, 4])
def test_a_key_loads_in_place_and_signs(api, saved_shares):
    other = Api.on_arm(saved_shares)
    assert other.import_key(keypair(512)[1]) == OK
    saved = other.save()[1]
    api.call("hood_key_wipe", api.key)
    api.core.write(api.key_memory, saved)

    assert api.call("hood_key_load", api.key, api.key_memory, len(saved), api.workspace) == OK
    assert verifies(keypair(512)[0], b"m", api.sign(b"m")[1])


def test_a_saved_key_needs_no_alignment():
    api = Api.on_arm()
    buffer, length = api.core.alloc(6000) + 1, api.words(5999)

    assert api.import_key(keypair(512)[1]) == OK
    assert api.call("hood_key_save", buffer, length, api.key) == OK
    assert (
        api.call("hood_key_load", api.key, buffer, api.core.read_word(length), api.workspace) == OK
    )
    assert api.public_key() == (OK, keypair(512)[0])


def test_a_damaged_saved_key_is_refused_and_the_old_one_kept(api):
    saved, rng = api.save()[1], random.Random(1)

    for bit in [*range(64), *rng.sample(range(64, 8 * len(saved)), 300)]:
        damaged = bytearray(saved)
        damaged[bit // 8] ^= 1 << bit % 8
        assert api.load(damaged) == (VERSION if damaged[4] > 1 else CORRUPT)
    for damaged in (b"", saved[:7], saved[:-1], saved + b"\0", bytes(len(saved)), keypair(512)[1]):
        assert api.load(damaged) == CORRUPT
    assert api.public_key() == (OK, keypair(512)[0])


def test_a_wiped_or_damaged_key_does_nothing(api):
    at = api.key_memory + PUBLIC_BYTES + 700
    api.core.write(at, bytes([api.core.read(at, 1)[0] ^ 4]))
    assert [api.sign(b"")[0], api.save()[0], api.public_key()[0]] == [CORRUPT] * 3

    api.call("hood_key_wipe", api.key)
    assert not any(api.core.read(api.key_memory, api.key_bytes))
    assert [api.sign(b"")[0], api.call("hood_key_degree", api.key)] == [CORRUPT] * 2
