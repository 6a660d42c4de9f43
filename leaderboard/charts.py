"""Charts, as the JSON that static/charts.js hands to plotly. Each repeats what a table on its page holds."""

import html
import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from evaluation.suite.aspects import COMPLETENESS, HIGHEST_MARK
from leaderboard.boards import FIGURES, pareto_front
from leaderboard.entries import Entry
from leaderboard.history import Moment
from runs.models import Configuration

# Mid-tones, which show on a light page and on a dark one.
_PALETTE = ("#4c78e8", "#e8832e", "#2fa37a", "#d1527f", "#8a66d6", "#b39210", "#2a9fc4", "#c4553f", "#6f9a2d")
_GREY = "#8b93a3"
_KINDS = {"input": "#4c78e8", "cache_write": "#e8832e", "cache_read": "#2fa37a", "output": "#8a66d6"}
_HATCHES = ("", "/", ".", "x")
_AXES = {
    "cost": {"title": "Cost of one pass", "tickprefix": "$"},
    "time": {"title": "Agent time for one pass", "ticksuffix": " s"},
    "tokens": {"title": "Tokens for one pass"},
}
_LABELLED_UP_TO = 8


def colour_of(configuration: Configuration) -> str:
    return _PALETTE[configuration.pk % len(_PALETTE)]


def score_against(entries: Sequence[Entry], axis: str) -> str | None:
    figure, _ = FIGURES[axis]
    entries = [entry for entry in entries if figure(entry) is not None]
    if not entries:
        return None
    front = pareto_front(entries, axis)
    leads = [any(entry is member for member in front) for entry in entries]
    names = [_text(entry.configuration) for entry in entries]
    line = go.Scatter(
        x=[figure(entry) for entry in front],
        y=[entry.estimate.score for entry in front],
        mode="lines",
        line={"shape": "hv", "color": _GREY, "dash": "dot"},
        hoverinfo="skip",
    )
    points = go.Scatter(
        x=[figure(entry) for entry in entries],
        y=[entry.estimate.score for entry in entries],
        mode="markers+text",
        text=[
            name if lead or len(names) <= _LABELLED_UP_TO else ""
            for name, lead in zip(names, leads, strict=True)
        ],
        textposition="top center",
        hovertext=names,
        hoverinfo="text+x+y",
        cliponaxis=False,
        marker={
            "color": [colour_of(entry.configuration) for entry in entries],
            "symbol": ["diamond" if lead else "circle" for lead in leads],
            "size": [13 if lead else 9 for lead in leads],
        },
    )
    return _chart([line, points], xaxis=_AXES[axis] | {"rangemode": "tozero"}, yaxis=_share("Score"))


def completeness_against_size(entries: Sequence[Entry]) -> str | None:
    entries = [entry for entry in entries if COMPLETENESS.name in entry.measures.means]
    names = [_text(entry.configuration) for entry in entries]
    points = go.Scatter(
        x=[entry.measures.means["lines"] for entry in entries],
        y=[entry.measures.means[COMPLETENESS.name] for entry in entries],
        mode="markers+text" if len(names) <= _LABELLED_UP_TO else "markers",
        text=names,
        textposition="top center",
        hoverinfo="text+x+y",
        cliponaxis=False,
        marker={"color": [colour_of(entry.configuration) for entry in entries], "size": 11},
    )
    lines = {"title": "Source lines a task", "rangemode": "tozero", "hoverformat": ".1f"}
    marks = {
        "title": COMPLETENESS.title,
        "range": [-0.2, HIGHEST_MARK + 0.4],
        "dtick": 1,
        "hoverformat": ".2f",
    }
    return _chart([points], xaxis=lines, yaxis=marks) if entries else None


def tokens_by_kind(entries: Sequence[Entry]) -> str | None:
    entries = [entry for entry in entries if entry.usage]
    places = list(range(len(entries)))  # not their names, which two may share
    bars = [
        go.Bar(
            name=kind.replace("_", " "),
            y=places,
            x=[getattr(entry.usage, kind) for entry in entries],
            orientation="h",
            hoverinfo="name+x",
            marker={"color": colour, "pattern": {"shape": hatch, "solidity": 0.15}},
        )
        for (kind, colour), hatch in zip(_KINDS.items(), _HATCHES, strict=True)
    ]
    labels = [_text(entry.configuration) for entry in entries]
    rows = {"tickvals": places, "ticktext": labels, "autorange": "reversed", "showgrid": False}
    layout = {"barmode": "stack", "height": 130 + 24 * len(entries), "showlegend": True}
    return _chart(bars, xaxis=_AXES["tokens"], yaxis=rows, **layout) if entries else None


def hit_rate_lines(rows: Sequence[tuple[Entry, Sequence[float | None]]]) -> str | None:
    if not rows or len(rows[0][1]) < 2:
        return None
    lines = [_series(entry.configuration, range(1, len(rates) + 1), rates) for entry, rates in rows]
    legend = len(lines) <= _LABELLED_UP_TO
    return _chart(lines, xaxis={"title": "Turn", "dtick": 1}, yaxis=_share("Hit rate"), showlegend=legend)


def scores_over_time(moments: Sequence[Moment]) -> str | None:
    if not moments:
        return None
    by_name = defaultdict(list)
    for moment in moments:
        configuration = moment.run.configuration
        by_name[configuration.origin, configuration.owner_id, configuration.name].append(moment)
    best = go.Scatter(
        name="best score",
        x=[moment.at.isoformat() for moment in moments],
        y=[moment.best for moment in moments],
        mode="lines",
        line={"shape": "hv", "color": _GREY, "dash": "dot"},
        hoverinfo="skip",
    )
    lines = []
    for own in by_name.values():
        versions = [moment.run.configuration for moment in own]
        line = _series(
            versions[-1], [moment.at.isoformat() for moment in own], [moment.score for moment in own]
        )
        lines.append(
            line.update(hovertext=list(map(_text, versions)), marker_color=list(map(colour_of, versions)))
        )
    return _chart(
        [best, *lines],
        xaxis={"type": "date"},
        yaxis=_share("Score"),
        showlegend=len(lines) <= _LABELLED_UP_TO,
    )


def _series(configuration: Configuration, x: Sequence[object], y: Sequence[float | None]) -> go.Scatter:
    name, line = _text(configuration), {"color": colour_of(configuration)}
    return go.Scatter(
        name=name, x=list(x), y=y, mode="lines+markers", line=line, hovertext=name, hoverinfo="text+x+y"
    )


def _share(title: str) -> dict[str, object]:
    within = {"clipmin": -0.03, "clipmax": 1.03}
    return {"title": title, "tickformat": ".0%", "hoverformat": ".1%", "autorangeoptions": within}


def _text(configuration: Configuration) -> str:
    """plotly reads tags in its labels."""
    return html.escape(str(configuration), quote=False)


def _chart(traces: Sequence[Any], **layout: Any) -> str:
    data = [trace.to_plotly_json() for trace in traces]
    return json.dumps({"data": data, "layout": go.Layout({"showlegend": False, **layout}).to_plotly_json()})
