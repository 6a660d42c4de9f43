"""Posting, correcting and reporting."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from stock.errors import InvalidEntry, PeriodClosed, Shortage, UnknownEntry
from stock.history import History
from stock.storage import Database, Entry, Statement

Figures = dict[str, tuple[int, int]]


class StockBook:
    def __init__(self, url: str) -> None:
        self._database = Database(url)

    @contextmanager
    def batch(self) -> Iterator[None]:
        with self._change():
            yield

    def receive(self, ref: str, day: date, site: str, sku: str, units: int, cents: int) -> None:
        if cents < 0:
            raise InvalidEntry("a receipt cannot cost less than nothing")
        self._post(Entry(ref=ref, kind="receipt", day=day, site=site, sku=sku, units=units, cents=cents))

    def issue(self, ref: str, day: date, site: str, sku: str, units: int) -> None:
        self._post(Entry(ref=ref, kind="issue", day=day, site=site, sku=sku, units=units))

    def transfer(
        self, ref: str, day: date, site: str, sku: str, units: int, to: str, arrives: date, freight: int = 0
    ) -> None:
        self._send(
            Entry(ref=ref, kind="transfer", day=day, site=site, sku=sku, units=units, cents=freight),
            to,
            arrives,
        )

    def top_up(
        self, ref: str, day: date, site: str, sku: str, level: int, to: str, arrives: date, freight: int = 0
    ) -> None:
        self._send(
            Entry(ref=ref, kind="top_up", day=day, site=site, sku=sku, units=level, cents=freight),
            to,
            arrives,
        )

    def count(self, ref: str, day: date, site: str, sku: str, units: int) -> None:
        self._post(Entry(ref=ref, kind="count", day=day, site=site, sku=sku, units=units))

    def take_back(self, ref: str, day: date, issue: str, units: int) -> None:
        self._post(Entry(ref=ref, kind="take_back", day=day, parent=issue, units=units), "issue")

    def charge(self, ref: str, receipt: str, cents: int) -> None:
        self._post(Entry(ref=ref, kind="charge", parent=receipt, cents=cents), "receipt")

    def redate(self, ref: str, day: date) -> None:
        with self._change() as session:
            entry = _find(session, ref)
            if entry.kind == "charge":
                raise InvalidEntry("a charge has no day")
            _require_open(session, min(entry.day, day))
            entry.day = day

    def void(self, ref: str) -> None:
        with self._change() as session:
            entry = _find(session, ref)
            if session.scalars(select(Entry).filter_by(parent=ref)).first():
                raise InvalidEntry(f"other entries depend on {ref}")
            _require_open(session, entry.day)
            session.delete(entry)

    def layers(self, site: str, sku: str, day: date) -> list[tuple[str, int, int]]:
        with self._history(sku) as history:
            pile = history.until(day).sites[site]
            return [(age.receipt, layer.units, layer.cents) for age, layer in pile]

    def in_transit(self, sku: str, day: date) -> tuple[int, int]:
        with self._history(sku) as history:
            piles = history.until(day).road.values()
            return sum(pile.units for pile in piles), sum(pile.cents for pile in piles)

    def cost(self, ref: str) -> int:
        with self._database.transaction() as session:
            sku = _find(session, ref).sku
            return _replay(session)[sku].costs[ref]

    def available(self, site: str, sku: str, day: date) -> int:
        """Top-ups pass a lack on to other sites and counts hide it, so each amount is tried."""
        with self._history(sku) as history:
            last = max((entry.id for entry in history.entries), default=0)
            for units in range(history.until(day).sites[site].units, 0, -1):
                trial = Entry(id=last + 1, kind="issue", day=day, site=site, units=units)
                with suppress(Shortage):
                    History([*history.entries, trial]).until()
                    return units
            return 0

    def close(self, day: date) -> Figures:
        with self._database.transaction() as session:
            _require_open(session, day)
            earlier = self.statements()
            last = earlier[-1][0] if earlier else None
            lines = {}
            for sku, history in _replay(session).items():
                before = sum(cents for when, cents in history.sold.items() if last and when <= last)
                total = sum(cents for when, cents in history.sold.items() if when <= day)
                reported = sum(sum(figures.get(sku, ())) for _, figures in earlier)
                line = [total - before, before - reported]
                if any(line):
                    lines[sku] = line
            statement = Statement(day=day, lines=lines)
            session.add(statement)
            return statement.figures()

    def statements(self) -> list[tuple[date, Figures]]:
        with self._database.transaction() as session:
            rows = session.scalars(select(Statement).order_by(Statement.day))
            return [(row.day, row.figures()) for row in rows]

    def _send(self, entry: Entry, to: str, arrives: date) -> None:
        if entry.cents < 0 or to == entry.site or arrives < entry.day:
            raise InvalidEntry(f"{entry.ref} is not a possible journey")
        entry.to, entry.travel_days = to, (arrives - entry.day).days
        self._post(entry)

    def _post(self, entry: Entry, parent_kind: str | None = None) -> None:
        with self._change() as session:
            if parent_kind:
                parent = _find(session, entry.parent)
                if parent.kind != parent_kind:
                    raise InvalidEntry(f"{parent.ref} is no {parent_kind}")
                entry.site, entry.sku = parent.site, parent.sku
            if session.scalar(select(Entry).filter_by(ref=entry.ref)):
                raise InvalidEntry(f"{entry.ref} is taken")
            if entry.units is not None and entry.units < (0 if entry.kind == "count" else 1):
                raise InvalidEntry(f"{entry.ref} has too few units")
            _require_open(session, entry.day)
            session.add(entry)

    @contextmanager
    def _change(self) -> Iterator[Session]:
        outermost = not self._database.busy
        with self._database.transaction() as session:
            yield session
            if outermost:
                _replay(session)

    @contextmanager
    def _history(self, sku: str) -> Iterator[History]:
        """One SKU's history, not yet begun."""
        in_batch = self._database.busy
        with self._database.transaction() as session:
            if in_batch:
                _replay(session)
            yield History(session.scalars(select(Entry).filter_by(sku=sku)).all())


def _find(session: Session, ref: str) -> Entry:
    entry = session.scalar(select(Entry).filter_by(ref=ref))
    if entry is None:
        raise UnknownEntry(ref)
    return entry


def _require_open(session: Session, day: date | None) -> None:
    closed = session.scalar(select(func.max(Statement.day)))
    if day and closed and day <= closed:
        raise PeriodClosed(f"the book is closed up to {closed}")


def _replay(session: Session) -> dict[str, History]:
    """Every SKU's finished history; Shortage if one is unsound."""
    by_sku = defaultdict(list)
    for entry in session.scalars(select(Entry)):
        by_sku[entry.sku].append(entry)
    return {sku: History(entries).until() for sku, entries in by_sku.items()}
