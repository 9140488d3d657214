"""Verification cannot see a wrong distribution, so these tests look at it directly."""

import ctypes
import itertools

import fast_reference as reference
import numpy as np
import pytest
from fast_host import CENTRE_FORMAT, EXPONENT_FORMAT, SCALE_FORMAT
from scipy import stats

ALARM = 1e-4
OFF = 1.02
CENTRES = (0, -(2**-31), 2**-20, 0.25, -0.5, 37.9, -200.3)
SIGMAS = (1.001, 1.17, 1.368)  # times sigma_min


def sampler_p_values(host, count, narrowing=1.0):
    """A chi-squared test at each point of the grid, and one of them all together."""
    slope = host.base_weight() / 2**EXPONENT_FORMAT * 2 * float(reference.SIGMA_MAX) ** 2
    samples, scores = np.zeros(count, np.int32), []
    for centre, ratio in itertools.product(CENTRES, SIGMAS):
        sigma = ratio * float(reference.sigma_min(host.degree))
        status = host.library.probe_sample(
            samples.ctypes,
            ctypes.c_size_t(count),
            host.logn,
            ctypes.c_int64(round(centre * 2 ** CENTRE_FORMAT[host.degree])),
            ctypes.c_int64(round((slope / 2) ** 0.5 / sigma * narrowing * 2**SCALE_FORMAT)),
        )
        assert status == 0
        support = np.arange(-20, 21) + round(centre)
        weights = np.exp(-((support - centre) ** 2) / (2 * sigma**2))
        low, high = support[weights / weights.sum() * count > 10][[0, -1]]
        expected = np.bincount(support.clip(low, high) - low, weights / weights.sum() * count)
        observed = np.bincount(samples.clip(low, high) - low, minlength=len(expected))
        scores.append((((observed - expected) ** 2 / expected).sum(), high - low))
    statistic, freedom = np.array(scores).T
    together = stats.chi2.sf(statistic.sum(), freedom.sum())
    return [stats.chi2.sf(statistic, freedom).min() * len(scores), together]


def signature_p_values(host, count, narrowing=1.0):
    """Along each Gram-Schmidt direction, s / sigma must be standard normal."""
    host.generate()
    host.library.probe_narrow_sigmas(host.key.address, host.logn, ctypes.c_double(narrowing))
    points, s2 = [], []
    for _ in range(count):
        s2.append(reference.decode_body(host.sign(), host.degree))
        points.append(host.point())
    vectors = reference.short_vectors(host.basis(), np.array(points), np.array(s2))
    assert (vectors**2).sum(axis=1).max() <= reference.NORM_BOUND[host.degree]
    along = vectors @ reference.gram_schmidt_directions(host.basis())
    along /= float(reference.SIGMA[host.degree])
    means, squares = along.sum(axis=0) / count**0.5, (along**2).sum(axis=0)
    spreads = stats.norm.ppf(stats.chi2.cdf(squares, count)).clip(-40, 40)

    p_values = []
    for scores in means, spreads:  # the worst direction, their sum, and their scatter
        p_values.append(2 * stats.norm.sf(np.abs(scores).max()) * len(scores))
        p_values.append(2 * stats.norm.sf(abs(scores.sum()) / len(scores) ** 0.5))
        p_values.append(stats.chi2.sf((scores**2).sum(), len(scores)))
    return p_values


@pytest.mark.parametrize("degree", [512, 1024])
@pytest.mark.parametrize("count", [20_000, pytest.param(500_000, marks=pytest.mark.long)])
def test_sampler_is_gaussian_over_a_grid(fast_host, degree, count):
    p_values = sampler_p_values(fast_host(degree), count)
    print(f"Falcon-{degree}, {count} samples a point: least p {min(p_values):.3f}")
    assert min(p_values) > ALARM


@pytest.mark.parametrize("degree", [512, 1024])
@pytest.mark.parametrize("count", [200, pytest.param(20_000, marks=pytest.mark.long)])
def test_signatures_are_spherical(fast_host, degree, count):
    p_values = signature_p_values(fast_host(degree), count)
    print(f"Falcon-{degree}, {count} signatures: least p {min(p_values):.3f}")
    assert min(p_values) > ALARM


def test_sampler_test_notices_sigma_two_percent_off(fast_host):
    assert min(sampler_p_values(fast_host(512), 20_000, OFF)) < ALARM**2


def test_signature_test_notices_sigma_two_percent_off(fast_host):
    assert min(signature_p_values(fast_host(512), 200, OFF)) < ALARM**2


@pytest.mark.parametrize("degree", [512, 1024])
def test_masked_norm_check_is_exact_to_the_unit(fast_host, degree):
    host = fast_host(degree, "replay")
    for seed in range(3):
        host.generate()
        stream = bytes([seed]) * 88
        host.replay(stream)
        s2 = reference.decode_body(host.sign(), degree)
        norm = int((reference.short_vectors(host.basis(), host.point()[None], s2[None]) ** 2).sum())
        for bound in norm - 1, norm:
            host.replay(stream)
            assert host.probe("attempt", bound) == (bound == norm)
