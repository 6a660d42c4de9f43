"""Connected groups of sightings that are near in space and time."""

import math
from datetime import timedelta

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

RADIUS_KM = 6371
COLUMNS = ["seen", "lat", "lon", "ship", "whales"]
CROWD = 32  # a cell with more sightings than this is not searched pair by pair


class SurveyError(ValueError):
    pass


class BadReach(SurveyError):
    pass


class BadColumns(SurveyError):
    pass


class BadSighting(SurveyError):
    def __init__(self, rows: list[int]):
        super().__init__(f"{len(rows)} bad rows")
        self.rows = rows


def encounters(sightings: pd.DataFrame, km: float, window: timedelta) -> pd.DataFrame:
    _check(sightings, km, window)
    frame = sightings[COLUMNS].reset_index(drop=True)
    frame["lon"] = (frame["lon"].astype(float) + 180) % 360 - 180
    frame["encounter"] = _components(frame, km, window)
    groups = frame.reset_index().groupby("encounter")
    result = groups.agg(
        first=("seen", "min"), last=("seen", "max"), sightings=("seen", "size"), row=("index", "min")
    )
    result["whales"] = frame.groupby(["encounter", "ship", "seen"])["whales"].sum().groupby("encounter").max()
    result = result.join(_longitudes(frame))
    return result.sort_values(["first", "row"], ignore_index=True).drop(columns="row")


def _check(sightings: pd.DataFrame, km: float, window: timedelta) -> None:
    if not 0 < km < math.inf or window < timedelta(0):
        raise BadReach(f"{km} km, {window}")
    if not set(COLUMNS) <= set(sightings.columns) or not isinstance(
        sightings["seen"].dtype, pd.DatetimeTZDtype
    ):
        raise BadColumns(f"needed are {COLUMNS}, with timezone-aware times")
    lat, lon, whales = (sightings[name].astype(float) for name in ("lat", "lon", "whales"))
    bad = sightings[COLUMNS].isna().any(axis=1) | (lat.abs() > 90) | np.isinf(lon) | (whales < 1)
    if bad.any():
        raise BadSighting(np.flatnonzero(bad).tolist())


def _components(frame: pd.DataFrame, km: float, window: timedelta) -> np.ndarray:
    if frame.empty:
        return np.zeros(0, int)
    ticks = frame["seen"].dt.tz_convert(None).to_numpy().astype("int64")
    per_second = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}[frame["seen"].dt.unit]
    ticks = (ticks - ticks.min()).astype("uint64")
    reach = min(window // timedelta(microseconds=1) * per_second // 10**6, int(ticks.max()))
    # Equal rows would be paired each with each.
    keys = frame[["lat", "lon"]].assign(tick=ticks)
    same = keys.groupby(["lat", "lon", "tick"], sort=False).ngroup().to_numpy()
    lat, lon, ticks = (column.to_numpy() for _, column in keys.drop_duplicates().items())
    lat, lon = np.radians(lat.astype(float)), np.radians(lon)
    points = np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
    chord = km / RADIUS_KM
    slots = np.unique(ticks // np.uint64(max(reach, 1)), return_inverse=True)[1]
    # These boxes only propose links: a float cannot compare times exactly.
    boxes = np.column_stack([points / chord, slots])
    # A cell is so small that all its sightings are linked.
    cells = pd.DataFrame(np.floor(boxes * [1.75, 1.75, 1.75, 1])).groupby([0, 1, 2, 3]).ngroup().to_numpy()
    crowded = np.bincount(cells) > CROWD
    scattered = np.flatnonzero(~crowded[cells])
    a, b = scattered[KDTree(boxes[scattered]).query_pairs(1.001, p=np.inf, output_type="ndarray").T]
    linked = np.linalg.norm(points[a] - points[b], axis=1) <= chord
    linked &= _apart(ticks[a], ticks[b]) <= reach
    a, b = cells[a[linked]], cells[b[linked]]
    graph = sparse.coo_array((np.ones(len(a)), (a, b)), shape=(len(crowded), len(crowded)))
    labels = connected_components(graph, directed=False)[1][cells]

    def reached(crowd: np.ndarray, others: np.ndarray) -> np.ndarray:
        """Those of the others that are linked to some of the crowd, which is in order of time."""
        times = ticks[others]
        others = others[_apart(times, times.clip(ticks[crowd[0]], ticks[crowd[-1]])) <= reach]
        if not len(others):
            return others
        distances, nearest = KDTree(points[crowd]).query(points[others], distance_upper_bound=chord)
        others, nearest = others[distances <= chord], crowd[nearest[distances <= chord]]
        in_time = _apart(ticks[others], ticks[nearest]) <= reach
        if in_time.all():
            return others
        halves = [reached(half, others[~in_time]) for half in np.array_split(crowd, 2)]
        return np.concatenate([others[in_time], *halves])

    tree = KDTree(boxes)
    for cell in np.flatnonzero(crowded):
        crowd = np.flatnonzero(cells == cell)
        near = np.array(tree.query_ball_point(boxes[crowd[0]], 1.6, p=np.inf))
        found = reached(crowd[ticks[crowd].argsort()], near[labels[near] != labels[crowd[0]]])
        labels[np.isin(labels, labels[found])] = labels[crowd[0]]
    return labels[same]


def _apart(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.maximum(a, b) - np.minimum(a, b)


def _longitudes(frame: pd.DataFrame) -> pd.DataFrame:
    """A range that starts at a longitude ends at the one before it, round the globe."""
    ordered = frame[["encounter", "lon"]].drop_duplicates().sort_values(["encounter", "lon"])
    groups = ordered.groupby("encounter")["lon"]
    ordered["span"] = (groups.shift() + 360).fillna(groups.transform("max")) - ordered["lon"]
    narrowest = ordered.sort_values(["span", "lon"]).drop_duplicates("encounter")
    return narrowest.set_index("encounter").rename(columns={"lon": "west"})
