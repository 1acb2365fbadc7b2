"""Fit the weights that score a draft against a helper, and compare them with those the engine ships.

The weights are in rust/engine/src/detect/helpers/score.rs. Each pair of a tuning draft and a candidate that
the engine proposes is one observation, right or wrong. The fit starts from zero, knows nothing of the shipped
weights and uses no random numbers. Both biases are then raised, since a missed helper costs more than a wrong
suggestion.
"""

import itertools
import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import numpy as np
import twinspot
from numpy.typing import NDArray

from benches import corpora
from benches.markdown import print_row, start_table
from benches.retrieval.cases import TOP, Case, load_cases
from benches.workspace import note

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

TUNING_SPLITS = ("tune", "extra")
# These restate score.rs. The run stops if they no longer give the engine's answers.
PARTS = ("purpose", "workings", "fit")
THRESHOLD = 0.5
USABILITIES = np.array([1.0, 0.96, 0.72, 0.72 * 0.96])
SCORE_ERROR = 0.00501  # the engine rounds to two places

MAX_STEPS = 1000
TOLERANCE = 1e-7


@dataclass(frozen=True)
class Model:
    signals: Sequence[tuple[str, str]]
    """The part and name of each weight."""
    weights: Floats

    def log_odds(self, values: Floats) -> tuple[Floats, Floats]:
        """For each row of values, the log-odds that it is right, and their slope by each weight."""
        parts = np.array([[part == wanted for part, _ in self.signals] for wanted in PARTS])
        purpose, workings, fit = (parts * self.weights) @ values.T
        either = np.logaddexp(purpose, workings)
        shares = np.column_stack([np.exp(purpose - either), np.exp(workings - either), np.ones_like(fit)])
        return either + fit, values * (shares @ parts)

    def with_odds_times(self, factor: float) -> "Model":
        is_bias = np.array([name == "bias" for _, name in self.signals])
        return Model(self.signals, self.weights + np.log(factor) * is_bias)


@dataclass(frozen=True)
class Candidates:
    """The helpers that the engine compared with one draft, a row each."""

    case: Case
    values: Floats
    is_right: Flags
    is_ruled_out: Flags
    paste: Floats
    usability: Floats
    definitions: Sequence[str | None]
    """Which of the draft's definitions each was compared with."""


def probability(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0.0, -log_odds))


def log_loss(log_odds: Floats, is_right: Flags) -> float:
    return float(np.logaddexp(0.0, np.where(is_right, -log_odds, log_odds)).sum())


def scores(model: Model, found: Candidates) -> Floats:
    likeness = probability(model.log_odds(found.values)[0]) * ~found.is_ruled_out
    return np.maximum(likeness, found.paste * (0.9 + 0.1 * likeness)) * found.usability


def answers(model: Model, found: Candidates) -> list[bool]:
    """Whether each answer is right. The best of each definition goes before the second best of any."""
    score = scores(model, found)
    rows = [row for row in np.argsort(-score, kind="stable") if score[row] >= THRESHOLD]
    owners = [found.definitions[row] for row in rows]
    ranks = {row: owners[:at].count(owners[at]) for at, row in enumerate(rows)}
    return [bool(found.is_right[row]) for row in sorted(rows, key=ranks.__getitem__)[:TOP]]


def read(case: Case, corpus: Path, hits: Sequence[Any]) -> tuple[Model, Candidates]:
    signals = [hit["signals"] for hit in hits]
    named = [((part, name), weight) for part in PARTS for name, weight, _ in signals[0][part]]
    shipped = Model([signal for signal, _ in named], np.array([weight for _, weight in named]))
    found = Candidates(
        case,
        values=np.array([[value for part in PARTS for _, _, value in row[part]] for row in signals]),
        is_right=np.array([case.is_answered_by(corpus, hit["file"], hit["name"]) for hit in hits]),
        is_ruled_out=np.array([row["is_ruled_out"] for row in signals]),
        paste=np.array([row["paste"] for row in signals]),
        usability=np.ones(len(hits)),
        definitions=[hit["draft_name"] for hit in hits],
    )
    # The signals leave usability out, so it is read from the score. One too low to tell counts in full.
    stated = np.array([hit["score"] for hit in hits])
    explains = np.abs(np.outer(scores(shipped, found), USABILITIES) - stated[:, None]) <= SCORE_ERROR
    if not explains.any(axis=1).all():
        raise SystemExit(f"{case.id}: the engine's scores differ from this script's; see score.rs")
    found.usability[:] = USABILITIES[explains.argmax(axis=1)]
    return shipped, found


def gather() -> tuple[Model, list[Candidates]]:
    """The shipped weights, and the candidates of every tuning draft."""
    cases = sorted((case for split in TUNING_SPLITS for case in load_cases(split)), key=lambda c: c.project)
    drafts = []
    for project, own_cases in itertools.groupby(cases, key=lambda case: case.project):
        note(f"asking {project}")
        corpus = corpora.fetch(project)
        index = twinspot.Index(corpus, config=False, gitignore=False)
        for case in own_cases:
            hits = index._engine.existing(case.draft, case.language, None, sys.maxsize, explain=True)
            shipped, found = read(case, corpus, json.loads(hits))
            given = index.existing(case.draft, case.language, limit=TOP)
            are_right = [case.is_answered_by(corpus, helper.file, helper.name) for helper in given]
            if sorted(answers(shipped, found)) != sorted(are_right):
                raise SystemExit(f"{case.id}: the engine's answers differ from this script's; see score.rs")
            drafts.append(found)
    return shipped, drafts


def observations(drafts: Sequence[Candidates]) -> tuple[Floats, Flags]:
    """The values of each candidate and whether it is right. No weight bears on one that is ruled out."""
    values = np.concatenate([found.values[~found.is_ruled_out] for found in drafts])
    return values, np.concatenate([found.is_right[~found.is_ruled_out] for found in drafts])


def fit(signals: Sequence[tuple[str, str]], drafts: Sequence[Candidates], penalty: float) -> Model:
    """Minimises the log loss plus `penalty` / 2 times the squared weights, by Fisher scoring."""
    values, is_right = observations(drafts)

    def cost(weights: Floats) -> float:
        log_odds, _ = Model(signals, weights).log_odds(values)
        return log_loss(log_odds, is_right) + penalty / 2 * float(weights @ weights)

    weights = np.zeros(len(signals))
    for _ in range(MAX_STEPS):
        log_odds, slopes = Model(signals, weights).log_odds(values)
        chance = probability(log_odds)
        gradient = slopes.T @ (chance - is_right) + penalty * weights
        information = (slopes.T * (chance * (1 - chance))) @ slopes + penalty * np.eye(len(signals))
        step = np.linalg.solve(information, gradient)
        if gradient @ step < TOLERANCE:
            return Model(signals, weights)
        before = cost(weights)
        while cost(weights - step) > before:
            step /= 2
        weights = weights - step
    raise SystemExit(f"the fit did not settle in {MAX_STEPS} steps; try a larger --penalty")


def print_figures(title: str, judged: Sequence[tuple[Model, Candidates]]) -> None:
    existing = [any(answers(model, found)) for model, found in judged if found.case.helpers]
    new = [bool(answers(model, found)) for model, found in judged if not found.case.helpers]
    loss = 0.0
    for model, found in judged:
        values, is_right = observations([found])
        loss += log_loss(model.log_odds(values)[0], is_right)
    print_row(
        title, f"{sum(existing)} of {len(existing)}", f"{sum(new)} of {len(new)}", f"{loss / len(judged):.3f}"
    )


@click.command(help=__doc__)
@click.option(
    "--penalty",
    type=click.FloatRange(min=0, min_open=True),
    default=0.1,
    show_default=True,
    help="How hard the weights are drawn toward zero.",
)
@click.option(
    "--miss-cost",
    type=click.FloatRange(min=0, min_open=True),
    default=10.0,
    show_default=True,
    help="How many wrong suggestions are as bad as one missed helper. With 1, scores are probabilities.",
)
def main(penalty: float, miss_cost: float) -> None:
    shipped, drafts = gather()

    def fitted_without(project: str | None) -> Model:
        others = [found for found in drafts if found.case.project != project]
        return fit(shipped.signals, others, penalty).with_odds_times(miss_cost)

    fitted = fitted_without(None)
    start_table("Weights", "part", "signal", "shipped", "fitted")
    for (part, name), old, new in zip(shipped.signals, shipped.weights, fitted.weights, strict=True):
        print_row(part, name, f"{old:.1f}", f"{new:.1f}")
    gap = np.abs(fitted.weights - shipped.weights)
    correlation = np.corrcoef(fitted.weights, shipped.weights)[0, 1]
    print(f"\nThey differ by {gap.mean():.2f} on average and {gap.max():.2f} at most; r = {correlation:.3f}.")

    columns = ("weights", "found in the top three", "new but answered", "log loss for each draft")
    start_table(f"{len(drafts)} tuning drafts", *columns)
    print_figures("shipped", [(shipped, found) for found in drafts])
    print_figures("fitted", [(fitted, found) for found in drafts])
    without = {project: fitted_without(project) for project in {found.case.project for found in drafts}}
    print_figures("fitted on the other projects", [(without[found.case.project], found) for found in drafts])


if __name__ == "__main__":
    main()
