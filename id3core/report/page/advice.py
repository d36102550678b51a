"""What to add to the config when ID3 learns nothing of use. The page and the terminal ask here."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from id3core.model.option_values import Costs
from id3core.model.options import Options, default_preset
from id3core.report.page.learners import algorithm_of
from id3core.report.page.verdicts import clearly_beats_guessing
from id3core.study.findings import Findings
from id3core.study.learners import Learner, trees_among
from id3core.study.rare_class import rare_class

ACCURATE = "accurate: {preset: accurate}"
RANKER = "ranker: {preset: accurate, tune_for: log_loss}"


class Addition(NamedTuple):
    why: str  # a sentence that says what it is for, and where it goes
    yaml: str


def needs_better_learner(findings: Findings, learners: Sequence[Learner]) -> bool:
    """Whether no learner clearly beats guessing, ID3 is among them, and `accurate` is untried."""
    trees = [tree.options for tree in trees_among(learners)]
    has_id3 = any(map(_grows_like_id3, trees))
    has_tried = "accurate" in findings.learners or any(map(_is_tuned_like_accurate, trees))
    can_tune = default_preset(findings.n_rows) == "accurate"
    points = findings.at_full_size.values()
    has_winner = any(clearly_beats_guessing(point, findings) for point in points)
    is_constant = findings.target is not None and findings.target.sd == 0
    return has_id3 and can_tune and not (has_tried or has_winner or is_constant)


def _grows_like_id3(options: Options) -> bool:
    """In regression, that is in all but the criterion."""
    if options.is_regression:
        options = replace(options, criterion=Options.criterion)
    return algorithm_of(options) == "ID3"


def _is_tuned_like_accurate(options: Options) -> bool:
    return options.is_tuned and bool(options.smoothing)


def additions(
    findings: Findings, learners: Sequence[Learner], costs: Costs | None
) -> list[Addition]:
    if not needs_better_learner(findings, learners):
        return []
    why = "A tuned tree often does better than ID3. To try one, merge this into the config:"
    found = [Addition(why, _with_learners(findings, ACCURATE))]
    if findings.task == "regression":
        return found
    labels, rows = list(findings.class_rows), np.array(list(findings.class_rows.values()))
    if (rare := rare_class(rows)) is None:
        return found
    if "ranker" not in findings.learners:
        why = f"Few rows are “{labels[rare]}”. To rank the rows by their chance of it, use this:"
        ranking = _with_learners(findings, ACCURATE, RANKER)
        found.append(Addition(why, f"{ranking}\nprotocol:\n  metric: auc"))
    if not costs:
        why = (
            f"If missing a “{labels[rare]}” is the worse mistake, set protocol.metric to cost, and "
            "put your own price in this dataset's entry. Other mistakes cost 1."
        )
        example = {labels[rare]: {labels[rows.argmax()]: 10}}
        found.append(Addition(why, f"costs: {json.dumps(example, ensure_ascii=False)}"))
    return found


def _with_learners(findings: Findings, *entries: str) -> str:
    """`compare` keeps the present learners, whichever file of the config defines them."""
    names = [*findings.learners, *(entry.partition(":")[0] for entry in entries)]
    return "\n  ".join(["learners:", *entries]) + f"\ncompare: [{', '.join(names)}]"
