"""results.json: the scores of one candidate, as `mihaco bench` writes them and the API serves them."""

from collections.abc import Mapping, Sequence
from typing import Any

from evaluation.grading.scores import TaskScore, rounded, total_of, totals_by_category

FORMAT_VERSION = 1


def results_document(
    candidate_root: str,
    scores: Sequence[TaskScore],
    *,
    track: str,
    fingerprint: str,
    details: Sequence[Mapping[str, Any]] = (),
) -> dict[str, Any]:
    """`details` holds further keys for each task, in the order of `scores`."""
    overall = total_of(scores)
    return {
        "format_version": FORMAT_VERSION,
        "track": track,
        "fingerprint": fingerprint,
        "candidate_root": candidate_root,
        "tasks": [
            {**score.model_dump(), "partial": rounded(score.partial), **more}
            for score, more in zip(scores, details or [{}] * len(scores), strict=True)
        ],
        "category_totals": {
            category: {**total.model_dump(), "weighted": rounded(total.weighted)}
            for category, total in totals_by_category(scores).items()
        },
        "strict_total": f"{overall.strict}/{overall.n}",
        "weighted_partial": rounded(overall.score),
    }
