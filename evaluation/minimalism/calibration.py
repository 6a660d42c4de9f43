"""Whether a judge can be trusted with an aspect: it must put every reference pair in the right order."""

from collections.abc import Sequence
from functools import partial

from evaluation.judging.exchanges import total_usd
from evaluation.minimalism.answers import Answer
from evaluation.minimalism.opinions import Asker, Opinion, resumed
from evaluation.record import Record
from evaluation.suite.aspects import ASPECTS, Aspect
from evaluation.suite.reference_pairs import MINIMAL, Case


class Pair(Record):
    case: str
    aspect: str
    minimal: Opinion = Opinion()
    faulty: Opinion = Opinion()

    @property
    def in_order(self) -> bool:
        if self.minimal.mark is None or self.faulty.mark is None:
            return False
        (aspect,) = (aspect for aspect in ASPECTS if aspect.name == self.aspect)
        gap = self.minimal.mark - self.faulty.mark
        return gap > 0 if aspect.more_is_better else gap < 0


class Calibration(Record):
    pairs: tuple[Pair, ...] = ()

    @property
    def opinions(self) -> list[Opinion]:
        return [opinion for pair in self.pairs for opinion in (pair.minimal, pair.faulty)]

    @property
    def finished(self) -> bool:
        return bool(self.pairs) and all(opinion.mark is not None for opinion in self.opinions)

    @property
    def obstacle(self) -> Opinion | None:
        """What kept it from finishing, which says nothing of the judge's skill."""
        return next((opinion for opinion in self.opinions if opinion.problem), None)

    @property
    def trusted(self) -> list[Aspect]:
        wrong = {pair.aspect for pair in self.pairs if not pair.in_order}
        return [aspect for aspect in ASPECTS if self.finished and aspect.name not in wrong]

    @property
    def failed(self) -> list[Aspect]:
        return [aspect for aspect in ASPECTS if self.finished and aspect not in self.trusted]

    @property
    def cost_usd(self) -> float | None:
        return total_usd(exchange for opinion in self.opinions for exchange in opinion.exchanges)


def calibrate(cases: Sequence[Case], ask: Asker, resume: Calibration | None = None) -> Calibration:
    """Each answer is marked alone, as an agent's is. It stops asking at the first that gets no mark."""
    earlier = {(pair.case, pair.aspect): pair for pair in resume.pairs} if resume else {}
    pairs, stopped = [], False
    for case in cases:
        for aspect in ASPECTS:
            pair = earlier.get((case.id, aspect.name), Pair(case=case.id, aspect=aspect.name))
            for side, name in (("minimal", MINIMAL), ("faulty", aspect.faulty)):
                if not stopped:
                    opinion = resumed(
                        getattr(pair, side), partial(ask, aspect, Answer(case, case.answers[name]))
                    )
                    pair, stopped = pair.model_copy(update={side: opinion}), opinion.mark is None
            pairs.append(pair)
    return Calibration(pairs=tuple(pairs))
