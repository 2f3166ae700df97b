import numpy as np
import pytest

from vqviz.studies.dimensions import gauss_markov, measure

# Measured apart from this code's samples, and good to about 0.1 dB. Then Shannon's bound.
REFERENCE = {
    0.0: ([4.4, 4.4, 4.5, 4.6, 4.8, 4.9], 6.02),
    0.9: ([4.3, 7.9, 9.4, 10.2, 11.0, 11.4], 13.23),
}


@pytest.mark.parametrize("correlation", REFERENCE)
def test_snr_against_dimension(correlation):
    snrs, bound = REFERENCE[correlation]
    source = measure(correlation)
    assert source.snrs == pytest.approx(snrs, abs=0.12)
    assert source.bound == pytest.approx(bound, abs=0.005)
    assert source.snrs[0] == pytest.approx(4.40, abs=0.06)  # published by Max, 1960


def test_the_source_has_unit_variance_and_the_correlation_asked_for():
    samples = gauss_markov(0.9)[1]
    assert samples.var() == pytest.approx(1, abs=0.02)
    assert np.corrcoef(samples[1:], samples[:-1])[0, 1] == pytest.approx(0.9, abs=0.005)
