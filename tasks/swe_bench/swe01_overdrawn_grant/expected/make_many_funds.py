"""Prints many_funds.json: a synthetic ledger, split by one linear program for each share."""

import json
import random
import runpy
from pathlib import Path

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import eye, kron


def programmed(amounts, weights):
    """The constraints are totally unimodular, so each optimum is whole."""
    total, lines, funds = sum(weights), len(amounts), len(weights)
    exact, running = np.outer(amounts, weights).ravel(), np.outer(np.cumsum(amounts), weights).ravel()
    low, high = exact // total, -(-exact // total)
    rules = [
        LinearConstraint(kron(eye(lines), np.ones((1, funds))), amounts, amounts),
        LinearConstraint(kron(np.tri(lines), eye(funds)), running // total, -(-running // total)),
    ]
    for cell in range(lines * funds):
        goal = np.zeros(lines * funds)
        goal[cell] = -np.sign(amounts[cell // funds])
        low[cell] = high[cell] = round(milp(goal, constraints=rules, bounds=Bounds(low, high)).x[cell])
    return low.reshape(lines, funds).tolist()


if __name__ == "__main__":
    grader = runpy.run_path(str(Path(__file__).parents[1] / "grader" / "test_overdrawn_grant.py"))
    for small in grader["ledgers"](0, -50, 50, count=5):
        assert programmed(*small) == grader["searched"](*small)
    rng = random.Random(11)
    amounts, weights = [rng.randint(-3000, 9000) for _ in range(40)], [rng.randint(1, 40) for _ in range(30)]
    print(json.dumps({"amounts": amounts, "weights": weights, "shares": programmed(amounts, weights)}))
