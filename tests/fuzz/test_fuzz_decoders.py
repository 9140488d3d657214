"""libFuzzer on the decoders: a seeded few seconds here, and FUZZ_SECONDS under make fuzz."""

import os
import re
import subprocess
from pathlib import Path

from support.api import keypair
from support.build import BUILD, FUZZER_LIMITS, ROOT, host_program

SOURCES = [Path(__file__).with_name("fuzz_decoders.c")]


def fixture(name):
    return bytes.fromhex((ROOT / f"tests/api/fixtures/{name}.hex").read_text())


def fuzz(folder, sources, *flags, limit):
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for big, (degree, shares) in enumerate([(512, 2), (1024, 3)]):
        public, secret = keypair(degree)
        seeds = (
            secret,
            fixture(f"saved-v1-{degree}-{shares}"),
            public + fixture(f"signature{degree}"),
        )
        for kind, seed in enumerate(seeds):
            (corpus / f"seed-{kind}-{degree}").write_bytes(bytes([2 * kind + big]) + seed)
    program = host_program(folder / "fuzz", sources, "-fsanitize=fuzzer", *flags, compiler="clang")
    command = [program, "-seed=1", *FUZZER_LIMITS, "-max_len=20000", limit, corpus]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_no_input_breaks_a_decoder(tmp_path):
    seconds = os.environ.get("FUZZ_SECONDS")
    folder, limit = (
        (BUILD / "fuzz", f"-max_total_time={seconds}") if seconds else (tmp_path, "-runs=3000")
    )
    run = fuzz(folder, SOURCES, limit=limit)

    assert run.returncode == 0, run.stderr[-4000:]
    assert int(re.findall(r"cov: (\d+)", run.stderr)[-1]) > 150
    print(run.stderr.splitlines()[-1])


def test_the_fuzzer_finds_a_lax_decoder(tmp_path):
    lax = tmp_path / "lax.c"
    lax.write_text("""
        #include "hood_codec.h"
        bool __real_hood_decode_body(const hood_params *, int16_t *, const uint8_t *, size_t);
        bool __wrap_hood_decode_body(const hood_params *p, int16_t *s, const uint8_t *in, size_t n)
        {
            while (n > 0 && !__real_hood_decode_body(p, s, in, n)) {
                n--; /* so it ignores trailing bytes */
            }
            return n > 0;
        }
    """)
    run = fuzz(tmp_path, [*SOURCES, lax], "-Wl,--wrap=hood_decode_body", limit="-runs=200000")

    assert run.returncode != 0
    assert "deadly signal" in run.stderr
