"""Boards and comparisons as the API and the CSV files give them. docs/api.md describes the keys."""

from ninja import Schema

from evaluation.grading.scores import PLACES, rounded
from evaluation.statistics.verdicts import Finding
from leaderboard.boards import Board
from leaderboard.comparisons import Comparison
from leaderboard.entries import Entry
from leaderboard.sizes import SizeComparison


class EntryOut(Schema):
    id: int
    configuration: str
    version: int
    model: str
    harness: str
    origin: str
    owner: str | None
    self_reported: bool
    baseline: bool
    score: float
    interval: tuple[float, float]
    rank: tuple[int, int] | None
    strict: float
    tasks: int
    passes: int
    pass_at_k: float | None
    pass_all_k: float | None
    categories: dict[str, float | None]
    cost_usd: float | None
    quality_per_dollar: float | None
    tokens: float | None
    hit_rate: float | None
    seconds: float | None
    reference_matches: int
    measures: dict[str, float]
    runs: list[int]

    @classmethod
    def of(cls, entry: Entry) -> "EntryOut":
        configuration, estimate = entry.configuration, entry.estimate
        measures = {**entry.measures.means, "relative_size": entry.relative_size}
        return cls(
            id=configuration.pk,
            configuration=configuration.name,
            version=configuration.version,
            model=configuration.model,
            harness=configuration.harness,
            origin=configuration.origin,
            owner=configuration.owner.username if configuration.owner else None,
            self_reported=configuration.self_reported,
            baseline=entry.is_baseline,
            score=round(estimate.score, PLACES),
            interval=(round(estimate.low, PLACES), round(estimate.high, PLACES)),
            rank=entry.rank,
            strict=round(entry.strict, PLACES),
            tasks=len(entry.items),
            passes=entry.passes,
            pass_at_k=rounded(entry.pass_at_k),
            pass_all_k=rounded(entry.pass_all_k),
            categories={name: rounded(score) for name, score in entry.by_category.items()},
            cost_usd=entry.cost_usd,
            quality_per_dollar=entry.quality_per_dollar,
            tokens=entry.tokens,
            hit_rate=rounded(entry.hit_rate),
            seconds=entry.seconds,
            reference_matches=entry.copies,
            measures={name: round(value, PLACES) for name, value in measures.items() if value is not None},
            runs=[run.pk for run in entry.runs],
        )


class BoardOut(Schema):
    track: str
    fingerprint: str
    category: str | None
    judge: str | None
    k: int | None
    entries: list[EntryOut]
    unranked: list[EntryOut]

    @classmethod
    def of(cls, board: Board) -> "BoardOut":
        scope = board.scope
        return cls(
            track=scope.track.name,
            fingerprint=scope.revision.fingerprint,
            category=scope.category,
            judge=scope.judge or None,
            k=board.k or None,
            entries=list(map(EntryOut.of, board.entries)),
            unranked=list(map(EntryOut.of, board.partial)),
        )

    def table(self) -> list[list[object]]:
        nested = ("interval", "rank", "categories", "measures", "runs")
        plain = [name for name in EntryOut.model_fields if name not in nested]
        categories = list(self.entries[0].categories) if self.entries else []
        measures = sorted({name for entry in self.entries for name in entry.measures})
        head = [*plain, "interval_low", "interval_high", "rank_best", "rank_worst", "k"]
        rows = [
            [
                *(getattr(e, name) for name in plain),
                *e.interval,
                *(e.rank or (None, None)),
                self.k,
                *e.categories.values(),
                *map(e.measures.get, measures),
            ]
            for e in self.entries
        ]
        return [[*head, *(f"score_{name}" for name in categories), *measures], *rows]


class GapOut(Schema):
    id: str
    category: str
    weight: float
    first: float
    second: float
    difference: float


class SizesOut(Schema):
    verdict: str
    ratio: float | None
    p_value: float | None
    lines: dict[str, tuple[float, float]]

    @classmethod
    def of(cls, sizes: SizeComparison) -> "SizesOut":
        lines = {pair.item.key: (pair.first, pair.second) for pair in sizes.pairs}
        return cls(verdict=sizes.sentence, ratio=rounded(sizes.ratio), p_value=sizes.p_value, lines=lines)


class ComparisonOut(Schema):
    first: EntryOut
    second: EntryOut
    finding: Finding
    verdict: str
    difference: float
    interval: tuple[float, float] | None
    detectable: float | None
    p_value: float
    tasks: list[GapOut]
    sizes: SizesOut | None

    @classmethod
    def of(cls, comparison: Comparison) -> "ComparisonOut":
        verdict = comparison.verdict
        return cls(
            first=EntryOut.of(comparison.first),
            second=EntryOut.of(comparison.second),
            finding=verdict.finding,
            verdict=f"{verdict.sentence} {verdict.economy}",
            difference=round(verdict.difference, PLACES),
            interval=verdict.interval
            and (round(verdict.interval[0], PLACES), round(verdict.interval[1], PLACES)),
            detectable=rounded(verdict.detectable),
            p_value=verdict.p_value,
            sizes=SizesOut.of(comparison.sizes) if comparison.sizes else None,
            tasks=[
                GapOut(
                    id=gap.item.key,
                    category=gap.item.category,
                    weight=gap.item.weight,
                    first=round(gap.first, PLACES),
                    second=round(gap.second, PLACES),
                    difference=round(gap.size, PLACES),
                )
                for gap in comparison.gaps
            ],
        )

    def table(self) -> list[list[object]]:
        head = ["id", "category", "weight", self.first.configuration, self.second.configuration, "difference"]
        rows = [[*gap.model_dump().values()] for gap in self.tasks]
        if not self.sizes:
            return [[*head], *rows]
        lines = [self.sizes.lines.get(gap.id, (None, None)) for gap in self.tasks]
        return [[*head, "lines_first", "lines_second"], *([*a, *b] for a, b in zip(rows, lines, strict=True))]
