"""Falcon keys and signatures, read in the forms that people have them, and written safely."""

from hood.keyfiles.formats import KeyFileError
from hood.keyfiles.keys import (
    PublicKey,
    SecretKey,
    holds_key,
    read_public,
    read_secret,
)
from hood.keyfiles.output import Output, check_outputs, write_outputs
from hood.keyfiles.signatures import Signature, read_signature, read_signed_message

__all__ = [
    "KeyFileError",
    "Output",
    "PublicKey",
    "SecretKey",
    "Signature",
    "check_outputs",
    "holds_key",
    "read_public",
    "read_secret",
    "read_signature",
    "read_signed_message",
    "write_outputs",
]
