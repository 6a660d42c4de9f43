"""Stains on a cylindrical label."""

import io

import networkx as nx
import numpy as np
import pandas as pd
from PIL import Image, ImageOps
from scipy import ndimage

COLUMNS = {
    "top": "int64",
    "left": "int64",
    "width": "int64",
    "area": "int64",
    "ring": "bool",
    "holes": "int64",
    "filled": "int64",
    "depth": "int64",
}


class StainError(ValueError):
    pass


class BadSetting(StainError):
    pass


class BadPicture(StainError):
    pass


def find_stains(png: bytes, threshold: int, min_area: int = 1) -> pd.DataFrame:
    if type(threshold) is not int or type(min_area) is not int or not 0 <= threshold <= 256 or min_area < 1:
        raise BadSetting(f"threshold {threshold!r}, min_area {min_area!r}")
    labels, rings = _label_cylinder(_dark_pixels(png, threshold))
    rows, columns = np.nonzero(labels)
    pixels = pd.DataFrame({"stain": labels[rows, columns], "row": rows, "column": columns})
    stains = pixels.groupby("stain").agg(
        top=("row", "min"), area=("row", "size"), width=("column", "nunique")
    )
    stains["left"] = _left_ends(pixels, labels.shape[1]).reindex(stains.index, fill_value=0)
    stains["ring"] = stains.index.isin(rings)
    # Euler's number is pieces less loops, and a ring's first loop is round the bottle, not round a hole.
    stains["holes"] = 1 - _euler_numbers(labels)[stains.index] - stains["ring"]
    filled, depth = _enclosures(labels)
    stains["filled"], stains["depth"] = filled[stains.index], depth[stains.index]
    stains = stains[stains["area"] >= min_area][list(COLUMNS)].astype(COLUMNS)
    order = ["area", *(name for name in COLUMNS if name != "area")]
    return stains.sort_values(order, ascending=[name != "area" for name in order], ignore_index=True)


def _dark_pixels(png: bytes, threshold: int) -> np.ndarray:
    try:
        with Image.open(io.BytesIO(png), formats=["PNG"]) as picture:
            colours = np.asarray(ImageOps.exif_transpose(picture).convert("RGBA"), dtype=np.int64)
    except (OSError, SyntaxError, ValueError) as error:
        raise BadPicture(str(error)) from error
    if colours.shape[1] < 3:
        raise BadPicture("less than 3 pixels wide")
    alpha = colours[..., 3]
    return (colours[..., :3] @ [299, 587, 114]) * alpha + (255 - alpha) * 255_000 < threshold * 255_000


def _label_cylinder(dark: np.ndarray) -> tuple[np.ndarray, list[int]]:
    """A number for each stain's pixels, and the numbers of the rings."""
    flat, count = ndimage.label(dark, np.ones((3, 3)))
    across: dict[int, set[tuple[int, int]]] = {}
    for row, right in enumerate(flat[:, -1].tolist()):
        for left in flat[max(row - 1, 0) : row + 2, 0].tolist():
            if left and right:
                across.setdefault(right, set()).add((left, 1))
                across.setdefault(left, set()).add((right, -1))
    stain_of, laps, rings = np.arange(count + 1), {}, []
    for first in across:
        pending = [] if first in laps else [(first, 0)]
        while pending:
            piece, lap = pending.pop()
            if piece not in laps:
                laps[piece], stain_of[piece] = lap, first
                pending += [(other, lap + step) for other, step in across[piece]]
            elif laps[piece] != lap:
                rings.append(first)
    return stain_of[flat], rings


def _left_ends(pixels: pd.DataFrame, width: int) -> pd.Series:
    """A connected stain's columns have no gap, so at most one of them lacks its left neighbour."""
    used = pixels[["stain", "column"]].drop_duplicates()
    places = used["stain"].astype("int64") * width
    starts = ~(places + (used["column"] - 1) % width).isin(places + used["column"])
    return used[starts].set_index("stain")["column"]


def _euler_numbers(labels: np.ndarray) -> np.ndarray:
    """Corners - edges + pixels, by stain. Pixels that share a corner are of one stain."""
    padded = np.pad(labels, ((1, 1), (0, 0)))
    upright_edges = np.maximum(padded, np.roll(padded, 1, axis=1))
    level_edges = np.maximum(padded[1:], padded[:-1])
    corners = np.maximum(upright_edges[1:], upright_edges[:-1])

    def count(cells: np.ndarray) -> np.ndarray:
        return np.bincount(cells.ravel(), minlength=labels.max() + 1)

    return count(corners) - count(upright_edges) - count(level_edges) + count(labels)


def _enclosures(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Filled area and depth, by stain. A stain encloses all that the outside reaches only through it."""
    padded, count = np.pad(labels, ((1, 1), (0, 0))), int(labels.max())
    clean = ndimage.label(padded == 0)[0]
    parts = np.where(padded, padded, clean.astype("int64") + count)
    size, outside = int(parts.max()) + 1, int(parts[0, 0])
    graph = nx.empty_graph([outside])
    for a, b in ((parts, np.roll(parts, 1, axis=1)), (parts[1:], parts[:-1])):
        pairs = np.unique((a * size + b)[a != b])
        graph.add_edges_from(zip((pairs // size).tolist(), (pairs % size).tolist(), strict=True))
    keeper = _keepers(graph, outside)
    inwards = [part for _, part in nx.bfs_edges(graph, outside)]
    filled, depth = np.bincount(parts.ravel()), np.zeros(size, int)
    for part in inwards:
        depth[part] = depth[keeper[part]] + (keeper[part] <= count)
    for part in reversed(inwards):
        filled[keeper[part]] += filled[part]
    return filled, depth


def _keepers(graph: nx.Graph, outside: int) -> dict[int, int]:
    """For each part, the nearest one that lies on all its ways to the outside."""
    distance, keeper = nx.single_source_shortest_path_length(graph, outside), {}
    for block in nx.biconnected_components(graph):
        gate = min(block, key=distance.get)
        keeper |= dict.fromkeys(block - {gate}, gate)
    return keeper
