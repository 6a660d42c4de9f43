"""The spread of an infection, from one change to the next."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto
from itertools import chain
from typing import NamedTuple

from wards.errors import RecordError
from wards.exposure import Air, Exposure
from wards.timeline import Span

DIRECT_UNITS, RESIDUE_UNITS = 3, 1


@dataclass(frozen=True)
class Disease:
    latent: int
    infectious: int
    linger: int
    window: int
    dose: int
    immune: int | None

    def __post_init__(self) -> None:
        if (
            min(self.latent, self.linger, self.immune or 0) < 0
            or min(self.infectious, self.window, self.dose) < 1
        ):
            raise RecordError(f"not a possible disease: {self}")


class Infection(NamedTuple):
    patient: str
    infected: int
    source: str
    generation: int


class Event(IntEnum):
    """In the order in which those of one instant are handled."""

    KNOWN_CASE = auto()
    DOSE_DUE = auto()
    ONSET = auto()
    RECOVERY = auto()
    WANING = auto()
    LEAVING = auto()
    ARRIVAL = auto()
    CLEANING = auto()
    FADING = auto()


@dataclass
class Room:
    patients: set[str] = field(default_factory=set)
    shedders: set[str] = field(default_factory=set)
    residue: Air = field(default_factory=dict)
    fades: int | None = None
    cleaned: int | None = None

    def air(self, now: int, infectious: set[str], linger: int) -> Air:
        """Call this once for each instant at which anything has happened here."""
        before, self.shedders = self.shedders, self.patients & infectious
        if self.shedders:
            return dict.fromkeys(self.shedders, DIRECT_UNITS)
        if before:
            self.residue, self.fades = {min(before): RESIDUE_UNITS}, now + linger
        if now in (self.cleaned, self.fades):
            self.residue = {}
        return self.residue


class Outbreak:
    def __init__(self, disease: Disease, spans: Iterable[Span], cleanings: Iterable[tuple[str, int]]) -> None:
        self._disease = disease
        self._events = [(at, Event.CLEANING, "", room) for room, at in cleanings]
        for patient, room, start, end in spans:
            self._events += [(start, Event.ARRIVAL, patient, room), (end, Event.LEAVING, patient, room)]
        self._rooms: defaultdict[str, Room] = defaultdict(Room)
        self._where: dict[str, str] = {}
        self._exposures: defaultdict[str, Exposure] = defaultdict(lambda: Exposure(disease.window))
        self._due: dict[str, int | None] = {}
        self._infections: defaultdict[str, list[Infection]] = defaultdict(list)
        self._spared: set[str] = set()
        self._infectious: set[str] = set()

    def run(self, cases: Mapping[str, int], until: int) -> list[Infection]:
        events = self._events
        events += [(at, Event.KNOWN_CASE, patient, "") for patient, at in cases.items()]
        heapq.heapify(events)
        while events and (now := events[0][0]) <= until:
            rooms, airs = set(), {}
            while events and events[0][0] == now:
                _, event, patient, room = heapq.heappop(events)
                self._handle(now, event, patient, room)
                if event in (Event.ONSET, Event.RECOVERY, Event.WANING):
                    room = self._where.get(patient)
                if event is Event.LEAVING:
                    airs[patient] = {}
                if event >= Event.ONSET and room is not None:
                    rooms.add(room)
            for room in rooms:
                airs.update(dict.fromkeys(self._rooms[room].patients, self._refresh(now, room)))
            for patient, air in airs.items():
                self._expose(now, patient, air)
        return sorted(chain(*self._infections.values()), key=lambda case: (case.infected, case.patient))

    def _handle(self, now: int, event: Event, patient: str, room: str) -> None:
        match event:
            case Event.KNOWN_CASE if patient not in self._infections:
                self._infect(Infection(patient, now, patient, 0))
            case Event.DOSE_DUE if self._due.get(patient) == now:
                self._review(now, patient)
            case Event.WANING:
                self._spared.remove(patient)
            case Event.ONSET:
                self._infectious.add(patient)
            case Event.RECOVERY:
                self._infectious.remove(patient)
            case Event.LEAVING:
                self._rooms[self._where.pop(patient)].patients.remove(patient)
            case Event.ARRIVAL:
                self._where[patient] = room
                self._rooms[room].patients.add(patient)
            case Event.CLEANING:
                self._rooms[room].cleaned = now

    def _review(self, now: int, patient: str) -> None:
        exposure = self._exposures[patient]
        if exposure.units(now) < self._disease.dose:
            self._plan_review(now, patient)
            return
        source = exposure.main_source(now)
        parent = next(case for case in reversed(self._infections[source]) if case.infected < now)
        self._infect(Infection(patient, now, source, parent.generation + 1))

    def _infect(self, infection: Infection) -> None:
        patient, disease = infection.patient, self._disease
        self._infections[patient].append(infection)
        self._spared.add(patient)
        self._exposures.pop(patient, None)
        self._due.pop(patient, None)
        onset = infection.infected + disease.latent
        recovery = onset + disease.infectious
        heapq.heappush(self._events, (onset, Event.ONSET, patient, ""))
        heapq.heappush(self._events, (recovery, Event.RECOVERY, patient, ""))
        if disease.immune is not None:
            heapq.heappush(self._events, (recovery + disease.immune, Event.WANING, patient, ""))

    def _refresh(self, now: int, name: str) -> Air:
        room = self._rooms[name]
        fades = room.fades
        air = room.air(now, self._infectious, self._disease.linger)
        if air and room.fades != fades:
            heapq.heappush(self._events, (room.fades, Event.FADING, "", name))
        return air

    def _expose(self, now: int, patient: str, air: Air) -> None:
        if patient not in self._spared and self._exposures[patient].breathe(now, air):
            self._plan_review(now, patient)

    def _plan_review(self, now: int, patient: str) -> None:
        due = self._due[patient] = self._exposures[patient].next_review(now, self._disease.dose)
        if due is not None:
            heapq.heappush(self._events, (due, Event.DOSE_DUE, patient, ""))
