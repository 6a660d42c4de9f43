"""Checking that a plot is a real picture."""

import io

_MOST_PIXELS = 25_000_000
_LEAST_INK = 0.005  # the share of pixels that differ from the background


def assert_png(content: bytes, *, min_width: int = 200, min_height: int = 150) -> None:
    """A whole PNG of at least this size, with something drawn on it."""
    __tracebackhide__ = True
    from PIL import Image  # only graders of plots need it

    try:
        with Image.open(io.BytesIO(content), formats=["PNG"]) as image:
            width, height = image.size
            if width * height > _MOST_PIXELS:
                raise AssertionError(f"The picture is {width} x {height}, which is too large to check.")
            shades = image.convert("RGBA").convert("L").histogram()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise AssertionError(f"Not a whole PNG: {error}") from None
    if width < min_width or height < min_height:
        raise AssertionError(f"The picture is {width} x {height}, less than {min_width} x {min_height}.")
    if 1 - max(shades) / (width * height) < _LEAST_INK:
        raise AssertionError("The picture is blank.")
