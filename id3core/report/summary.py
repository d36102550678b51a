"""A run's result in about a screenful, for the terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import get_args

from id3core.files import read_json
from id3core.provenance import edited_files
from id3core.report.page.numbers import percent_interval
from id3core.study.findings import ClaimVerdict, Findings
from id3core.wording import aligned, counted, joined, percent, points

STANDINGS = {"better": "better", "worse": "worse", "unclear": "no clear difference"}


def run_summary(results: Path, datasets: Iterable[str]) -> str:
    found = {
        name: read_json(results / "datasets" / name / "findings.json", Findings)
        for name in datasets
    }
    baseline, *others = next(iter(found.values())).learners
    rows = [("", "accuracy", "95% interval", "leaves", f"against {baseline}" if others else "")]
    for name, findings in found.items():
        majority = percent(findings.metrics[0].majority_baseline)
        rows += [(name, "", "", "", ""), *_learner_rows(findings)]
        rows.append(("  majority class", majority, "", "", ""))
    lines = [*aligned(rows), ""]
    if tally := tally_of_claims(found.values()):
        lines.append(tally)
    for folder in (*(results / "datasets" / name for name in found), results):
        lines += [
            f"{folder / name} was edited by hand. Delete it to have it made again."
            for name in edited_files(folder)
        ]
    return "\n".join([*lines, f"The page: {results / 'report.html'}"])


def tally_of_claims(found: Iterable[Findings]) -> str | None:
    verdicts = Counter(claim.verdict for findings in found for claim in findings.claims)
    parts = [
        f"{verdicts[verdict]} {'is' if verdicts[verdict] == 1 else 'are'} {verdict}"
        for verdict in get_args(ClaimVerdict)
        if verdicts[verdict]
    ]
    return f"Of {counted(verdicts.total(), 'published claim')}, {joined(parts)}." if parts else None


def _learner_rows(findings: Findings) -> Iterator[tuple[str, str, str, str, str]]:
    at_full_size = {each.learner: each for each in findings.differences}
    for each in findings.metrics_on("folds"):
        gap = at_full_size.get(each.learner)
        verdict = f"{STANDINGS[gap.verdict]} ({points(gap.difference)} points)" if gap else ""
        interval = percent_interval(each)
        yield f"  {each.learner}", percent(each.accuracy), interval, f"{each.leaves:,.0f}", verdict
