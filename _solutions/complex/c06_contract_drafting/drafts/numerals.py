"""How a place among siblings is written."""

from string import ascii_lowercase

ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40} | {
    "x": 10,
    "ix": 9,
    "v": 5,
    "iv": 4,
    "i": 1,
}


def letters(count: int) -> str:
    rounds, place = divmod(count - 1, len(ascii_lowercase))
    return ascii_lowercase[place] * (rounds + 1)


def roman(count: int) -> str:
    text = ""
    for symbol, value in ROMAN.items():
        times, count = divmod(count, value)
        text += symbol * times
    return text


def numeral(depth: int, count: int) -> str:
    return (str, str, letters, roman)[depth - 1](count)
