"""Fill the templates from a folder of results."""

from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from id3core.project.config import Config
from id3core.provenance import edited_files, recorded_versions
from id3core.report.page import files, numbers, provenance, sentences
from id3core.report.page.classes import view_classes
from id3core.report.page.learners import describe_learner
from id3core.report.page.results import DatasetResults
from id3core.report.page.trees import view_trees
from id3core.study.claims import ABOUT
from id3core.wording import counted, listed, percent, points

TEMPLATES = Path(__file__).with_name("templates")
LEEWAY = 5


def render_page(results: Path, config: Config) -> str:
    """The page's links hold if it is saved in `results`."""
    datasets = [DatasetResults.load(results, each, config.audit_format) for each in config.datasets]
    page = _environment().get_template("page.html")
    return page.render(
        results=results,
        config=config,
        datasets=datasets,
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
        "about": ABOUT,
        "files": files,
        "provenance": provenance,
        "sentences": sentences,
    }
    environment.filters |= {
        "amount": numbers.amount,
        "points": points,
        "points_interval": numbers.points_interval,
        "percent": percent,
        "percent_interval": numbers.percent_interval,
        "counted": counted,
        "listed": listed,
        "brief": _brief,
        "describe_learner": describe_learner,
        "embedded": _embedded,
        "view_classes": view_classes,
        "view_trees": view_trees,
    }
    return environment


def _brief(text: str, length: int = 60) -> str:
    """A text that is only a little too long is kept whole."""
    return text if len(text) <= length + LEEWAY else f"{text[: length - 1]}…"


def _embedded(svg: Path) -> str:
    """As an image, a figure keeps its ids and styles to itself."""
    return f"data:image/svg+xml;base64,{b64encode(svg.read_bytes()).decode()}"
