import io
import math

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from evaluation.kit import assert_close, assert_png, makes_call, probe

FRAME = pd.DataFrame({"a": [0.3, None], "b": ["x", None]})


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        ({"a": [0.1 + 0.2, 2]}, {"a": (0.3, 2.0)}),
        (math.nan, math.nan),
        (np.array([[1.0 + 1e-9]]), [[1.0]]),
        (FRAME.assign(a=[0.1 + 0.2, None]), FRAME),
    ],
)
def test_close_values_agree(actual, expected):
    assert_close(actual, expected)


@pytest.mark.parametrize(
    ("actual", "expected", "message"),
    [
        ({"a": [1, 2.1]}, {"a": [1, 2.0]}, r"\['a'\]\[1\] is 2.1"),
        (10**9 + 1, 10**9, "not 1000000000"),
        (math.nan, 1.0, "is nan"),
        (True, 1, "is True"),
        ("1.0", 1.0, "is '1.0'"),
        ([], [1], "has 0 items"),
        ("ab", ["a", "b"], "is 'ab'"),
        (np.array([]), 1.0, r"is \[\]"),
        ({"a": 1, "c": 1}, {"a": 1, "b": 1}, r"lacks the keys \['b'\]"),
        (FRAME[["b", "a"]], FRAME, "columns"),
        (FRAME["a"], FRAME, "is a Series"),
        (FRAME, 1.0, "not 1.0"),
    ],
)
def test_a_difference_is_named(actual, expected, message):
    with pytest.raises(AssertionError, match=message):
        assert_close(actual, expected)


def picture(image, format="PNG"):
    buffer = io.BytesIO()
    image.save(buffer, format)
    return buffer.getvalue()


GRADIENT = Image.linear_gradient("L")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (picture(Image.new("RGB", (300, 300), "white")), "blank"),
        (picture(GRADIENT.resize((20, 20))), "less than"),
        (picture(GRADIENT)[:100], "Not a whole PNG"),
        (picture(GRADIENT, "JPEG"), "Not a whole PNG"),
    ],
    ids=["blank", "small", "cut off", "jpeg"],
)
def test_only_a_real_picture_is_a_plot(content, message):
    assert_png(picture(GRADIENT))
    with pytest.raises(AssertionError, match=message):
        assert_png(content)


@pytest.mark.parametrize(
    ("source", "made"),
    [
        ("import scipy.stats\nscipy.stats.wilcoxon(x)", True),
        ("from scipy import stats as s\ns.wilcoxon(x)", True),
        ("from scipy.stats import wilcoxon as w\nw(x)", True),
        ("from scipy.stats import *\nwilcoxon(x)", True),
        ("# scipy.stats.wilcoxon(x)\n'scipy.stats.wilcoxon(x)'", False),
        ("from scipy.stats import wilcoxon", False),
        ("def wilcoxon(x): pass\nwilcoxon(x)", False),
        ("scipy.stats.wilcoxon(", False),
    ],
)
def test_a_required_call_is_found_under_any_alias(source, made):
    assert makes_call({"a.py": source.encode()}, "scipy.stats.wilcoxon") is made


def test_a_method_is_found_by_its_name():
    assert makes_call({"a.py": b"load().merge(x)"}, ".merge")
    assert not makes_call({"a.py": b"merge(x)"}, ".merge")


def test_a_probe_takes_no_expected_value_along():
    answer = 42

    def with_closure(solution):
        return answer

    def with_global(solution):
        return [FRAME for _ in solution.items]

    def with_assertion(solution):
        assert solution.value == 42

    for function, message in ((with_closure, "answer"), (with_global, "FRAME"), (with_assertion, "asserts")):
        with pytest.raises(TypeError, match=message):
            probe(function)
