import re

import numpy as np
import pytest

from vqviz.wording import glossary
from vqviz.wording.words import apart, number


@pytest.mark.parametrize(
    ("a", "b", "texts"),
    [
        (1.0, 1.0, ("1", "1")),
        (0.0, 2.5, ("0", "2.5")),
        (1207.26, 75.49, ("1,207", "75.49")),
        (1207.26, 1207.34, ("1,207.26", "1,207.34")),
        (1.0, 1.0 + 2**-52, ("1", "1.0000000000000002")),
    ],
)
def test_numbers_get_the_digits_that_tell_them_apart(a, b, texts):
    assert apart(a, b) == texts


def test_different_numbers_never_look_alike_or_change_order():
    rng = np.random.RandomState(0)
    for _ in range(500):
        a = 10 ** rng.uniform(-30, 30)
        b = a * (1 + 10 ** rng.uniform(-15, 0))
        low, high = (float(text.replace(",", "").replace("−", "-")) for text in apart(a, b))
        assert low < high
        assert low == pytest.approx(float(number(a).replace(",", "").replace("−", "-")), rel=2e-3)


def test_a_term_is_explained_once_and_markup_stays_text():
    marked = glossary.explained("A tie. TIE cuts <b>codewords</b>; a codeword. $a<b$ `cell`")
    assert re.findall(r">([^<>]+)</dfn>", marked) == ["TIE", "codewords"]
    assert "<b>" not in marked
    assert marked.endswith("$a<b$ `cell`")
