"""Signing with the fresh source, judged by pqcrypto."""

import itertools
import random

import pytest

from support.api import (
    ARGUMENT,
    COMPRESSED,
    ENTROPY,
    NO_INIT,
    OK,
    PADDED,
    SIGNER_BYTES,
    STREAM,
    TOO_SMALL,
    Api,
    keypair,
    verifies,
)

PUBLIC = keypair(512)[0]


@pytest.mark.parametrize(("degree", "padded_bytes"), [(512, 666), (1024, 1280)])
@pytest.mark.parametrize("form", [COMPRESSED, PADDED])
def test_the_peer_accepts_a_signature_for_its_message_only(api, degree, padded_bytes, form):
    public, secret = keypair(degree)
    assert api.import_key(secret) == OK
    status, signature = api.sign(b"message", form)

    assert status == OK
    assert len(signature) == padded_bytes if form == PADDED else signature[-1] != 0
    assert verifies(public, b"message", signature)
    assert not verifies(public, b"massage", signature)


def test_one_message_never_gets_one_salt_twice(api):
    assert api.sign(b"")[1][1:41] != api.sign(b"")[1][1:41]


def test_two_mebibytes_in_uneven_pieces(api):
    rng, signer, done = random.Random(1), api.begin(), 0
    message = rng.randbytes(2 << 20)
    while done < len(message):
        size = rng.choice([0, 1, 135, 136, 137, rng.randrange(100_000)])
        assert api.update(signer, message[done : done + size]) == OK
        done += size

    assert verifies(PUBLIC, message, api.finish(signer)[1])


def test_the_signature_may_overwrite_the_message(api):
    message = bytes(range(256)) * 40
    buffer, length = api.core.alloc(message), api.words(len(message))
    arguments = buffer, length, PADDED, buffer, len(message), api.key, api.workspace

    assert api.call("hood_sign", *arguments) == OK
    assert verifies(PUBLIC, message, api.core.read(buffer, 666))


def test_a_signer_signs_once_even_if_it_is_copied(api):
    signer = api.begin()
    before = api.core.read(signer, SIGNER_BYTES)

    assert api.finish(signer, capacity=751)[0] == TOO_SMALL  # which does not spend it
    assert api.finish(signer)[0] == OK
    assert api.finish(signer)[0] == STREAM
    api.core.write(signer, before)
    assert api.finish(signer)[0] == api.update(signer, b"more") == STREAM
    assert api.finish(api.core.alloc(before))[0] == STREAM


def test_a_fifth_signer_displaces_the_oldest(api):
    signers = [api.begin() for _ in range(5)]

    assert [api.update(signer, b"") for signer in signers] == [STREAM, OK, OK, OK, OK]


def test_bad_arguments_are_refused(api):
    out, length = api.core.alloc(752), api.words(752)
    good = [out, length, COMPRESSED, api.core.alloc(1), 1, api.key, api.workspace]

    for index, bad in [(0, 0), (1, 0), (2, 2), (3, 0), (5, 0), (6, 0)]:
        assert api.call("hood_sign", *good[:index], bad, *good[index + 1 :]) == ARGUMENT
    assert api.sign(b"", PADDED, capacity=665)[0] == TOO_SMALL


def test_nothing_masks_before_init(engine):
    api = Api.on_arm(engine=engine, init=False)

    assert api.import_key(keypair(512)[1]) == api.sign(b"")[0] == NO_INIT


def test_entropy_that_fails_at_any_call_gives_an_error_that_sticks(api):
    for good_calls in itertools.count():
        api.call("hood_host_fail_after", good_calls)
        status = api.sign(b"")[0]
        api.core.library.hood_host_fail_after(-1)
        if status == OK:
            break
        assert status == api.sign(b"")[0] == ENTROPY
        assert api.call("hood_init") == OK

    assert good_calls >= 4  # the salt, the masks, and a generator for each share


@pytest.mark.parametrize("good_calls", range(4))
def test_entropy_that_sticks_during_signing_gives_an_error(engine, good_calls):
    api = Api.on_arm(engine=engine)
    assert api.import_key(keypair(512)[1]) == OK
    good, calls = api.core.entropy, itertools.count()
    api.core.entropy = lambda size: good(size) if next(calls) < good_calls else b"\x55" * size

    assert api.sign(b"")[0] == ENTROPY
