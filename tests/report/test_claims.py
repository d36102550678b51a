from dataclasses import replace

from id3core.report.page.introduction import claims_sources
from id3core.report.page.verdicts import tally_of_claims
from id3core.study.findings import JudgedClaim
from tests.report.findings import make_dataset, make_findings


def with_claims(title, source, *verdicts):
    dataset = make_dataset(make_findings({"a": 0.8}))
    dataset.findings.claims.extend(JudgedClaim("It is so.", "", each) for each in verdicts)
    return replace(dataset, title=title, claims_from=source)


def test_every_verdict_of_claims_is_counted():
    verdicts = ("not tested", "inconclusive", "reproduced", "not reproduced", "inconclusive")
    assert tally_of_claims([with_claims("A", None, *verdicts).findings]) == (
        "Of 5 published claims, 1 is reproduced, 1 is not reproduced, 2 are inconclusive and 1 is "
        "not tested."
    )


def test_each_publication_is_named_once_with_its_datasets():
    datasets = [
        with_claims("A", "Quinlan (1986).", "reproduced"),
        with_claims("B", None, "reproduced"),
        with_claims("C", "Quinlan (1986).", "reproduced"),
        with_claims("D", "A book without claims"),
    ]
    assert claims_sources(datasets) == [
        "The page checks claims about A and C that were published in Quinlan (1986).",
        "The page checks claims about B whose source is not given.",
    ]
