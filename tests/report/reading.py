"""Read a page's HTML."""

from bs4 import BeautifulSoup

from id3core.pipeline.plan import Plan
from id3core.project.config import load_config
from tests.runs import ROOT


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def read_page(results):
    return parsed((results / "report.html").read_text(encoding="utf-8"))


def config_of(results):
    layers = [ROOT / "config" / "config.yaml", results.parent / "mine.yaml"]
    return Plan(load_config(layers)).report()


def words(element):
    return " ".join(element.get_text().split())


def cells(table):
    return [[words(cell) for cell in row.select("th, td")] for row in table.select("tbody tr")]
