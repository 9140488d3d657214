"""The engine's errors against 200-bit arithmetic, beside binary64's. `pytest -s` shows both."""

from collections import defaultdict

import fast_reference as reference
import gmpy2
import numpy as np
import pytest
from fast_host import CENTRE_FORMAT, EXPONENT_FORMAT, PROBABILITY_FORMAT, SCALE_FORMAT
from gmpy2 import mpfr

LIKELY = 0.001
CANDIDATE_STEP = 4


def errors_of_one_signature(host, errors):
    """Appends to errors[quantity, arithmetic]."""
    degree = host.degree
    slope = mpfr(host.base_weight()) / 2**EXPONENT_FORMAT * 2 * mpfr(reference.SIGMA_MAX) ** 2
    unit = gmpy2.sqrt(2 / slope) / 2**SCALE_FORMAT
    rows = [
        (mpfr(distance) / 2 ** CENTRE_FORMAT[degree], z0_squared, scale * unit, *rest)
        for distance, z0_squared, scale, *rest in host.candidates()
    ]
    samples = [row for row in rows if row[4]]
    inputs = host.basis(), host.point()
    exact = reference.Signer(degree, exact=True)
    exact.sign(*inputs, lambda i, centre: int(gmpy2.rint(centre - samples[i][0])))
    doubles = reference.Signer(degree, exact=False).sign(*inputs, lambda i, _: exact.samples[i])

    assert len(samples) == len(exact.samples) == 2 * degree
    for i, (distance, _, inverse_sigma, *_) in enumerate(samples):
        errors["centre", "fixed"].append(float(exact.samples[i] + distance - exact.centres[i]))
        errors["centre", "binary64"].append(float(doubles.centres[i] - exact.centres[i]))
        for name, value in ("fixed", inverse_sigma), ("binary64", doubles.inverse_sigmas[i]):
            errors["sigma", name].append(float(value / exact.inverse_sigmas[i] - 1))

    # Each arithmetic is judged on operands that it holds exactly.
    for distance, z0_squared, inverse_sigma, probability, accepted in rows[::CANDIDATE_STEP]:
        fixed = distance, z0_squared, inverse_sigma
        rounded = float(distance), z0_squared, float(inverse_sigma)
        for name, operands, value in (
            ("fixed", fixed, mpfr(probability) / 2**PROBABILITY_FORMAT),
            ("binary64", rounded, reference.binary64_acceptance(degree, *rounded)),
        ):
            true = reference.exact_acceptance(degree, *operands)
            errors["probability, absolute", name].append(float(value - true))
            if accepted:
                errors["probability of a sample, relative", name].append(float(value / true - 1))


def log2_rms_and_max(values):
    return np.log2([np.sqrt(np.mean(np.square(values))), np.max(np.abs(values))])


@pytest.mark.parametrize("degree", [512, 1024])
@pytest.mark.parametrize("keys", [4, pytest.param(200, marks=pytest.mark.long)])
def test_errors_are_no_larger_than_binary64s(fast_host, degree, keys):
    host, errors = fast_host(degree), defaultdict(list)
    for _ in range(keys):
        host.generate()
        assert isinstance(host.sign(), bytes)
        errors_of_one_signature(host, errors)

    figures = {name: log2_rms_and_max(values) for name, values in sorted(errors.items())}
    for name, (rms, worst) in figures.items():
        print(f"Falcon-{degree}, {keys} keys, {name}: log2 rms {rms:.1f}, max {worst:.1f}")
    for quantity, _ in figures:
        assert all(figures[quantity, "fixed"] <= figures[quantity, "binary64"]), quantity
        assert figures[quantity, "binary64"][0] < -41, "the yardstick itself is wrong"
