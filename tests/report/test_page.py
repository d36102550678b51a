"""The page of one small run: as a file, and in a browser."""

import hashlib
import shutil
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup

from id3core.pipeline.digest import packages_behind
from id3core.pipeline.plan import Plan
from id3core.project.config import load_config
from id3core.report.page import trees
from id3core.report.page.render import render_page
from tests.report.conftest import IMAGE, SCRIPT
from tests.runs import ROOT

OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def words(element):
    return " ".join(element.get_text().split())


def cells(table):
    return [[words(cell) for cell in row.select("th, td")] for row in table.select("tbody tr")]


@pytest.fixture(scope="module")
def document(results):
    return parsed((results / "report.html").read_text(encoding="utf-8"))


@pytest.fixture
def config(results):
    layers = [ROOT / "config" / "config.yaml", results.parent / "mine.yaml"]
    return Plan(load_config(layers)).report()


def test_findings_come_first(document):
    findings = document.main.section
    for sentence in (
        "The _stump tree is worse on 1 and not clearly different on 1 of the 2 datasets.",
        "Of 2 published claims, 1 is reproduced and 1 is not reproduced.",
        "The unpruned tree scores highest, with 100.0% accuracy (95% interval 100.0% to 100.0%).",
        "The _stump tree does not beat the majority baseline.",
        "On the test file's 6 rows, the unpruned tree gets 100.0% and the _stump tree gets 83.3%",
    ):
        assert sentence in words(findings)
    [[learner, helps, hurts, unclear]] = cells(findings.select_one("#effects"))
    assert (learner, helps, unclear) == ("_stump", "none", "large 0.0")
    assert hurts.startswith(f"{SCRIPT} −")


def test_a_claim_that_fails_says_so(document):
    assert [row[1:] for row in cells(document.select_one("#claims"))] == [
        [f"All right. {IMAGE}", "unpruned 100.0%", "reproduced"],
        ["Half right.", "unpruned 100.0%", "not reproduced"],
    ]


def test_confusion_has_actual_classes_in_rows(document):
    stump = document.select("#dataset-1 .learner")[1]
    assert "summed over the 2 repeats" in words(stump)
    assert cells(stump.select(".confusion")[1]) == [
        [IMAGE, "1", "0", "100.0%"],
        ["R&D", "1", "4", "80.0%"],
        ["Precision", "50.0%", "100.0%", ""],
    ]


def test_large_tables_and_trees_are_cut_and_say_so(document):
    large = document.select_one("#dataset-2")
    assert len(cells(large.select_one(".columns"))) == 60
    assert len(cells(large.select_one(".confusion"))) == 26 + 1
    assert len(large.select_one(".tree").select(".leaf")) == 40
    assert len(large.select_one(".rules").select("li")) == 5
    for notice in (
        "and 88 more.",
        "20 more columns in profile.json",
        "the other 74",
        "Showing 41 of 101 nodes",
        "60 nodes left out",
        "rules.txt has the rest",
    ):
        assert notice in words(large)


def test_a_full_page_opens_no_more_nodes(results, config, monkeypatch):
    monkeypatch.setattr(trees, "MOST_NODES", 4)
    learner = parsed(render_page(results, config)).select_one("#dataset-1 .learner")
    shown = len(learner.select(".tree .class"))
    left_out = sum(int(words(cut).split()[0]) for cut in learner.select(".cut"))
    assert shown <= 4 and left_out
    assert f"Showing {shown} of {shown + left_out} nodes" in words(learner)


def test_sources_have_checksums_but_no_secrets(document, results):
    checksum = hashlib.sha256((results.parent / "awkward.csv").read_bytes()).hexdigest()
    assert checksum in words(document.select_one("#sources"))
    assert "The offline copy was not used." in words(document)
    assert "http://127.0.0.1/a.csv" in words(document.pre)
    assert "hunter2" not in str(document)
    assert str(results.parent) not in str(document)


def test_bytes_are_the_same_from_another_folder(results, config, tmp_path):
    copy = shutil.copytree(results, tmp_path / "copy")
    assert render_page(copy, config).encode() == (results / "report.html").read_bytes()


def test_one_dataset_without_claims_has_no_empty_tables(results, config, tmp_path):
    copy = shutil.copytree(results, tmp_path / "copy")
    source = copy / "datasets" / "large" / "source.json"
    source.write_text(source.read_text().replace('"path"', '"offline_copy"'))
    config = replace(config, datasets=config.datasets[1:])
    document = parsed(render_page(copy, config))
    assert not document.select("#claims, #effects")
    assert "The offline copy that comes with id3core was used for large." in words(document)


def test_a_change_to_the_page_redraws_nothing():
    def folders(script):
        return {path.name for path in packages_behind(ROOT / "workflow" / "scripts" / script)}

    assert "page" not in folders("plot.py") | folders("plot_overview.py")
    assert "page" in folders("report.py")


def test_the_page_asks_for_nothing_and_shows_its_figures(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.reload()
    page.evaluate(OPEN_ALL)
    assert [url for url in asked if not url.startswith("data:")] == [page.url]
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 6


def test_values_stay_text(page):
    assert page.evaluate("window.ran") is None
    assert page.locator("script, [onerror]").count() == 0
    tree = page.locator("#dataset-1 .tree").first.text_content()
    assert all(text in tree for text in (SCRIPT, IMAGE, "R&D", "{{ 7 * 7 }}", '6" pipe'))


def test_a_phone_does_not_scroll_sideways(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate(OPEN_ALL)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_links_resolve(page):
    links = [urlsplit(url) for url in page.evaluate("[...document.links].map(link => link.href)")]
    assert sum(link.path.endswith(".parquet") for link in links) == 8
    for link in links:
        assert Path(url2pathname(link.path)).is_file()
        assert not link.fragment or page.locator(f"#{link.fragment}").count() == 1


def test_the_tree_closes_and_opens(page):
    tree = page.locator("#dataset-1 .tree").first
    for visible in (False, True):
        tree.locator("summary").first.click()
        assert tree.locator(".leaf").first.is_visible() == visible


def test_print_fits_the_paper(page):
    page.set_viewport_size({"width": 672, "height": 1000})  # A4 inside the margins
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") == 672


def test_print_shows_what_is_folded_on_the_screen(page):
    shown = "document.querySelector('pre').checkVisibility()"
    assert not page.evaluate(shown)
    page.emulate_media(media="print")
    assert page.evaluate(shown)
