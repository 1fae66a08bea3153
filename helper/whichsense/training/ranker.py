"""Fitting the weight of each kind of evidence, so that the probabilities are right on held-out lookups."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from whichsense.evaluation.bench import Bench
from whichsense.ranking import evidence
from whichsense.ranking.evidence import Scores
from whichsense.ranking.ranker import FORMAT, WEIGHTS_FILE, Weights
from whichsense.training.trials import Trials, collect

FITTED = ("encoder", "uses", "gist", "prior", "reading", "case", "usage", "agreement", "topic", "collocation")
# These say nothing until the reader or the worker has acted, so they count at face value.
UNFITTED = ("preference", "correction", "signature")
_SHRINKAGE = 2e-4
# Tagged text has too few names, slurs and dead senses to teach what they should cost.
# And the titles of our trials say more about their sentences than those of real pages do.
_AT_MOST = {"case": (-2.5, -1.5, -2.5, -1.5), "usage": (-1.0, -0.5, -1.0, 0.0), "topic": (0.3, 2.0)}


def train(data: Path) -> None:
    kinds = [kind for kind in evidence.offline_names() if kind not in UNFITTED]
    save(list(collect(Bench(data), kinds)), kinds)


def save(sets: Sequence[Trials], kinds: Sequence[str]) -> None:
    fits = [fit(sets, combination) for combination in _combinations(kinds)]
    lines = ",\n".join(map(json.dumps, fits))
    default = "+".join((*FITTED, *UNFITTED))
    WEIGHTS_FILE.write_text(
        f'{{"format": {FORMAT}, "default": "{default}", "fits": [\n{lines}\n]}}\n', encoding="utf-8"
    )


def fit(sets: Sequence[Trials], kinds: Sequence[str]) -> Weights:
    """The weights under which the right cards are likeliest."""
    # Without the encoder nothing can find a rare sense, and examples of them would only blunt the prior.
    sets = [each for each in sets if "encoder" in kinds or each.is_running_text]
    widths = {kind: sets[0].scores[kind].shape[1] for kind in kinds}
    tables = [(each, np.hstack([each.scores[kind] for kind in kinds])) for each in sets]
    weights = _likeliest(
        tables, [most for kind in kinds for most in _AT_MOST.get(kind, [None] * widths[kind])]
    )
    # Trials chosen for their rare answers tilt the weights, but must not blunt the probabilities.
    totals = [(each, table @ weights[:, None]) for each, table in tables if not each.is_picked_by_answer]
    weights = (weights * _likeliest(totals, [None])).round(3)
    ends = np.cumsum(list(widths.values()))
    return {kind: own.tolist() for kind, own in zip(kinds, np.split(weights, ends[:-1]), strict=True)}


def _likeliest(tables: Sequence[tuple[Trials, Scores]], ceilings: Sequence[float | None]) -> Scores:
    def loss(weights: Scores) -> tuple[float, Scores]:
        value, slope = _SHRINKAGE * float(weights @ weights), 2 * _SHRINKAGE * weights
        for trials, table in tables:
            shares = trials.probabilities(table @ weights)
            right = np.add.reduceat(shares * trials.right, trials.starts).clip(1e-300)
            value -= trials.weight * np.log(right).mean()
            errors = shares * (1 - trials.right / right.repeat(trials.sizes))
            slope += trials.weight * (errors @ table) / len(right)
        return value, slope

    bounds = [(None, most) for most in ceilings]
    weights: Scores = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return weights


def _combinations(kinds: Sequence[str]) -> Iterator[Sequence[str]]:
    yield from (FITTED, ("encoder", "prior"), ("overlap", "prior"))
    for kind in kinds:
        yield (kind,)
        yield sorted({kind}.symmetric_difference(FITTED))
