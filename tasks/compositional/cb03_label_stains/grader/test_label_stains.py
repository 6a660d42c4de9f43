import io
import random

import pytest
from PIL import Image

COLUMNS = ["top", "left", "width", "area", "ring", "holes", "filled", "depth"]
EDGES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def png_of(picture, format="PNG", **options):
    buffer = io.BytesIO()
    picture.save(buffer, format, **options)
    return buffer.getvalue()


def drawn(*lines):
    content = bytes(0 if mark == "#" else 255 for line in lines for mark in line)
    return Image.frombytes("L", (len(lines[0]), len(lines)), content)


def rows_of(frame, columns=6):
    assert frame.dtypes.astype(str).to_dict() == dict.fromkeys(COLUMNS, "int64") | {"ring": "bool"}
    assert (list(frame.columns), list(frame.index)) == (COLUMNS, list(range(len(frame))))
    return list(frame.iloc[:, :columns].itertuples(index=False, name=None))


def stains(solution, *lines, columns=6, **options):
    return rows_of(solution.find_stains(png_of(drawn(*lines)), 128, **options), columns)


def dark_among(solution, mode, pixels, threshold, palette=None, **options):
    """The places in `pixels` of the dark ones, each drawn alone on a row between white rows."""
    picture = Image.new(mode, (3, 2 * len(pixels)), 0 if palette else "white")
    if palette:
        picture.putpalette([255, 255, 255, *palette])
    for place, pixel in enumerate(pixels):
        picture.putpixel((1, 2 * place), pixel)
    return [row[0] // 2 for row in rows_of(solution.find_stains(png_of(picture, **options), threshold))]


def test_corners_connect_and_larger_stains_come_first(solution):
    assert stains(solution, ".#..#..", ".....#.", "..#....") == [
        (0, 4, 2, 2, False, 0),
        (0, 1, 1, 1, False, 0),
        (2, 2, 1, 1, False, 0),
    ]


def test_a_clean_label_gives_an_empty_table(solution):
    assert stains(solution, "...", "...") == []


def test_small_stains_are_left_out_after_joining_the_seam(solution):
    assert stains(solution, "#.#..", "....#", min_area=2) == [(0, 4, 2, 2, False, 0)]


def test_top_and_bottom_are_not_neighbours(solution):
    assert len(stains(solution, "#..", "...", "#.#")) == 2


def test_a_band_is_a_ring_without_a_hole(solution):
    assert stains(solution, "....", "###.", "...#", "....") == [(1, 0, 4, 4, True, 0)]


def test_a_spiral_is_in_every_column_but_no_ring(solution):
    assert stains(solution, ".##...", "...##.", "#....#", ".##...") == [(0, 0, 6, 8, False, 0)]


def test_a_hole_may_lie_across_the_seam(solution):
    assert stains(solution, "#...#", ".#.#.", "#...#") == [(0, 3, 4, 6, False, 1)]


def test_the_space_between_two_joined_bands_is_one_hole(solution):
    assert stains(solution, "#####", "..#..", "#####") == [(0, 0, 5, 11, True, 1)]


def test_other_stains_do_not_make_or_fill_holes(solution):
    lines = ["#####.", "#...#.", "#.#.#.", "#...#.", "#####.", "......", "######", "......", "######"]
    assert [row[-1] for row in stains(solution, *lines)] == [1, 0, 0, 0]


def regions(cells, width, steps):
    cells = set(cells)
    while cells:
        row, column = cells.pop()
        unrolled, pending, ring = {(row, column): column}, [(row, column)], False
        while pending:
            row, column = pending.pop()
            for down, right in steps:
                cell = (row + down, (column + right) % width)
                if cell in cells:
                    cells.remove(cell)
                    unrolled[cell] = column + right
                    pending.append((cell[0], column + right))
                ring |= unrolled.get(cell, column + right) != column + right
        yield set(unrolled), ring


def flood_filled(lines):
    width, last = len(lines[0]), len(lines) - 1
    everything = {(row, column) for row in range(len(lines)) for column in range(width)}
    found = []
    shapes = list(regions({(r, c) for r, c in everything if lines[r][c] == "#"}, width, EDGES + CORNERS))
    hollows = [
        [part for part, _ in regions(everything - stain, width, EDGES) if all(0 < r < last for r, _ in part)]
        for stain, _ in shapes
    ]
    for (stain, ring), holes in zip(shapes, hollows, strict=True):
        length, left = min((max((c - start) % width for _, c in stain) + 1, start) for start in range(width))
        filled = len(stain) + sum(map(len, holes))
        depth = sum(stain <= hole for others in hollows for hole in others)
        found.append((min(stain)[0], left, length, len(stain), ring, len(holes), filled, depth))
    return sorted(found, key=lambda row: (-row[3], *row))


def test_random_labels_agree_with_a_flood_fill(solution):
    rng = random.Random(3)
    for _ in range(60):
        width, ink = rng.randint(3, 9), rng.choice([0.3, 0.45, 0.6])
        lines = ["".join(".#"[rng.random() < ink] for _ in range(width)) for _ in range(rng.randint(1, 10))]
        assert stains(solution, *lines, columns=8) == flood_filled(lines), lines


def test_a_grey_that_equals_the_threshold_is_not_dark(solution):
    for level in (1, 2, 4, 8, 11, 13, 16, 22, 26, 37, 128, 255):
        assert dark_among(solution, "L", [level, level - 1], level) == [1]


def test_colours_are_weighed_without_rounding(solution):
    assert dark_among(
        solution, "RGB", [(100, 100, 99), (100, 100, 100), (255, 0, 0), (0, 171, 0), (0, 170, 1)], 100
    ) == [0, 2, 4]


def test_alpha_blends_with_white(solution):
    assert dark_among(
        solution, "RGBA", [(0, 0, 0, 0), (0, 0, 0, 155), (0, 0, 0, 156), (1, 0, 0, 156)], 100
    ) == [2, 3]
    assert dark_among(solution, "LA", [(51, 200), (50, 200)], 95) == [1]


def test_a_palette_or_a_colour_key_can_be_transparent(solution):
    assert dark_among(solution, "P", [1, 2, 3], 100, [0] * 9, transparency=bytes([255, 0, 100, 200])) == [2]
    assert dark_among(solution, "RGB", [(1, 2, 3), (1, 2, 4)], 100, transparency=(1, 2, 3)) == [1]
    assert dark_among(solution, "L", [5, 6], 100, transparency=5) == [1]


def test_the_extreme_thresholds_on_a_one_bit_picture(solution):
    png = png_of(drawn("#..").convert("1"))
    assert [[row[3] for row in rows_of(solution.find_stains(png, level))] for level in (0, 255, 256)] == [
        [],
        [1],
        [3],
    ]


def test_the_picture_is_turned_upright_first(solution):
    exif = Image.Exif()
    exif[0x0112] = 6
    png = png_of(drawn("#...#", ".#...").transpose(Image.Transpose.ROTATE_90), exif=exif)
    assert rows_of(solution.find_stains(png, 128)) == [(0, 4, 3, 3, False, 0)]


def test_bad_settings_come_first(solution):
    assert issubclass(solution.StainError, ValueError)
    for settings in ((-1, 1), (257, 1), (True, 1), (100.0, 1), (100, 0), (100, True), (100, "1")):
        with pytest.raises(solution.BadSetting) as caught:
            solution.find_stains(b"", *settings)
        assert isinstance(caught.value, solution.StainError)


def test_only_a_whole_png_of_some_width_is_a_picture(solution):
    noise = Image.frombytes("L", (50, 50), random.Random(1).randbytes(2500))
    for content in (b"", png_of(noise, "BMP"), png_of(noise)[:900], png_of(drawn("..", "..", ".."))):
        with pytest.raises(solution.BadPicture):
            solution.find_stains(content, 100)


def test_twenty_thousand_stains(gate):
    tile = ["###..", "#.#..", "###..", ".....", ".....", "....."]
    frame = gate(cpu_seconds=8).find_stains(
        png_of(drawn(*[(line * 200)[1:] + line[0] for line in tile] * 100)), 128
    )
    lefts = sorted((5 * place - 1) % 1000 for place in range(200))
    assert rows_of(frame, 8) == [
        (6 * band, left, 3, 8, False, 1, 9, 0) for band in range(100) for left in lefts
    ]


def test_what_lies_between_two_rings_is_enclosed_only_if_they_are_joined(solution):
    lines = ["######", "......", "...#..", "......", "######"]
    assert [row[6:] for row in stains(solution, *lines, columns=8)] == [(6, 0), (6, 0), (1, 0)]
    joined = ["#" + line[1:] for line in lines]
    assert [row[6:] for row in stains(solution, *joined, columns=8)] == [(30, 0), (1, 1)]


def test_a_stain_too_small_to_be_listed_still_encloses(solution):
    lines = ["#" * 13, "#...........#", *["#.#########.#"] * 9, "#...........#", "#" * 13]
    found = stains(solution, *(line + "." for line in lines), columns=8, min_area=49)
    assert found == [(2, 2, 9, 81, False, 0, 81, 1)]


def test_random_nests_of_frames_and_bands_agree_with_a_flood_fill(solution):
    rng = random.Random(30)
    for _ in range(40):
        turn, bands = rng.randrange(15), rng.sample(range(17), rng.choice([0, 0, 2]))
        lines = [
            "".join(
                ".#"[(r in bands or max(abs(r - 8), abs(c - 7)) in (0, 2, 4, 6)) != (rng.random() < 0.02)]
                for c in range(15)
            )
            for r in range(rng.choice([0, 2, 3]), 17)
        ]
        lines = [line[turn:] + line[:turn] for line in lines]
        assert stains(solution, *lines, columns=8) == flood_filled(lines), lines


def test_fifteen_hundred_rings(gate):
    lines = ["#" * 100, "." * 100, ".#" + "." * 98, "." * 100] * 1500
    rings = [(4 * n, 0, 100, 100, True, 0, 100, 0) for n in range(1500)]
    specks = [(4 * n + 2, 1, 1, 1, False, 0, 1, 0) for n in range(1500)]
    assert rows_of(gate(cpu_seconds=8).find_stains(png_of(drawn(*lines)), 128), 8) == rings + specks


def test_stains_of_one_area_and_top_are_sorted_by_their_left_ends(solution):
    lines = [*[".###.#.."] * 3, ".....#..", "#####..."]
    assert stains(solution, *lines) == [(0, 0, 6, 9, False, 0), (0, 1, 3, 9, False, 0)]
