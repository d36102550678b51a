"""Fill the templates from a folder of results."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from id3core.files import read_json
from id3core.project.config import Config
from id3core.provenance import edited_files, recorded_versions
from id3core.report.figures.metrics import either, metrics_among
from id3core.report.page import (
    advice,
    best,
    comparisons,
    figures,
    files,
    introduction,
    method,
    numbers,
    provenance,
    ranks,
    scores,
    verdicts,
)
from id3core.report.page.classes import view_classes
from id3core.report.page.results import DatasetResults
from id3core.report.page.trees import view_trees
from id3core.study.findings import RunFindings
from id3core.wording import counted, joined, listed, percent

TEMPLATES = Path(__file__).with_name("templates")
LEEWAY = 5


def render_page(results: Path, config: Config) -> str:
    """The page's links hold if it is saved in `results`."""
    run = read_json(results / "findings.json", RunFindings)
    datasets = [DatasetResults.load(results, each, config, run) for each in config.datasets]
    page = _environment().get_template("page.html")
    return page.render(
        results=results,
        config=config,
        run=run,
        metrics=metrics_among(dataset.findings for dataset in datasets),
        datasets=datasets,
        claims_tally=verdicts.tally_of_claims(dataset.findings for dataset in datasets),
        edited=edited_files(results),
        versions=recorded_versions([*(dataset.folder for dataset in datasets), results]),
    )


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "advice": advice,
        "best": best,
        "comparisons": comparisons,
        "figures": figures,
        "files": files,
        "introduction": introduction,
        "method": method,
        "numbers": numbers,
        "provenance": provenance,
        "ranks": ranks,
        "scores": scores,
        "verdicts": verdicts,
    }
    environment.filters |= {
        "amount": numbers.amount,
        "percent": percent,
        "counted": counted,
        "joined": joined,
        "listed": listed,
        "brief": _brief,
        "either": either,
        "view_classes": view_classes,
        "view_trees": view_trees,
    }
    return environment


def _brief(text: str, length: int = 60) -> str:
    """A text that is only a little too long is kept whole."""
    return text if len(text) <= length + LEEWAY else f"{text[: length - 1]}…"
