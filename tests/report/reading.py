"""Read a page's HTML."""

from bs4 import BeautifulSoup

from id3core.files import read_json
from id3core.pipeline.plan import Plan
from id3core.project.config import load_config
from id3core.report.page.results import DatasetResults
from id3core.study.findings import RunFindings
from tests.runs import ROOT


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def read_page(results):
    return parsed((results / "report.html").read_text(encoding="utf-8"))


def config_of(results):
    layers = [ROOT / "config" / "config.yaml", results.parent / "mine.yaml"]
    return Plan(load_config(layers)).report()


def read_dataset(results, position):
    config, run = config_of(results), read_json(results / "findings.json", RunFindings)
    return DatasetResults.load(results, config.datasets[position], config, run)


def words(element):
    return " ".join(element.get_text().split())


def cells(table):
    return [[words(cell) for cell in row.select("th, td")] for row in table.select("tbody tr")]
