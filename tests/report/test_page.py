"""The page of one small run: as a file, and in a browser."""

import csv
import hashlib
import shutil
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from msgspec import structs

from id3core.files import read_json, write_json
from id3core.pipeline.digest import packages_behind
from id3core.report.page.render import render_page
from id3core.study.findings import Findings
from id3core.wording import percent, points
from tests.report.conftest import IMAGE, SCRIPT
from tests.report.findings import make_findings
from tests.report.reading import cells, config_of, parsed, read_dataset, read_page, words
from tests.runs import ROOT

OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"


@pytest.fixture(scope="module")
def document(results):
    return read_page(results)


@pytest.fixture
def config(results):
    return config_of(results)


def test_findings_come_first(document):
    findings = document.main.section
    for sentence in (
        "The _stump tree is worse on 1 and not clearly different on 1 of the 2 datasets.",
        "Of 2 published claims, 1 is reproduced and 1 is not reproduced.",
        "The verdicts allow for the 2 comparisons tested in this run, by Holm's correction.",
        "No test across datasets was made: that takes at least 5 datasets, and this run has 2.",
        "The _stump tree does not beat the majority baseline.",
        "On the test file's 6 rows, the unpruned tree gets 100.0% and the _stump tree gets 83.3%",
    ):
        assert sentence in words(findings)
    assert cells(findings.select_one("#best"))[0][:3] == [
        SCRIPT,
        "unpruned, 4 leaves",
        "100.0% 100.0% to 100.0%",
    ]
    [[learner, helps, hurts, unclear]] = cells(findings.select_one("#effects"))
    assert (learner, helps, unclear) == ("_stump", "none", "large 0.0")
    assert hurts.startswith(f"{SCRIPT} −")


def test_a_claim_that_fails_says_so(document):
    assert [row[1:] for row in cells(document.select_one("#claims"))] == [
        [f"All right. {IMAGE}", "unpruned 100.0% (100.0% to 100.0%)", "reproduced"],
        ["Half right.", "unpruned 100.0% (100.0% to 100.0%)", "not reproduced"],
    ]


def test_confusion_has_actual_classes_in_rows(document):
    stump = document.select("#dataset-1 .learner")[1]
    assert "summed over the 2 repeats" in words(stump)
    assert cells(stump.select(".confusion")[1]) == [
        [IMAGE, "0", "1", "0.0%"],
        ["R&D", "0", "5", "100.0%"],
        ["Precision", "–", "83.3%", ""],
    ]


def test_large_tables_and_trees_are_cut_and_say_so(document):
    large = document.select_one("#dataset-2")
    assert len(cells(large.select_one(".columns"))) == 60
    assert len(cells(large.select_one(".confusion"))) == 26 + 1
    assert len(large.select_one(".rules").select("li")) == 12
    for notice in (
        "and 88 more.",
        "20 more columns in profile.json",
        "the other 74",
        "The rules for 88 more classes are left out.",
        "This printout has 13 of its 101 nodes",
        "cut: 88 more branches not shown",
    ):
        assert notice in words(large)


def test_the_page_names_the_study_and_explains_its_learners(study_page):
    introduction = words(study_page.header)
    assert "Pruning cuts back" in introduction
    assert introduction.count("Addison Sears-Collins") == 1
    descriptions = [words(each) for each in study_page.select("#learners dd")]
    for description, name in zip(descriptions, ["ID3", "ID3", "ID3", "C4.5", "CART"], strict=True):
        assert f"as {name} does" in description


def test_other_claims_are_not_credited_to_the_study(document):
    assert f"claims about {SCRIPT} whose source is not given" in words(document.header)
    assert "Sears-Collins" not in str(document)


def test_the_lead_names_claims_that_fail_or_are_inconclusive(results, config, tmp_path):
    copy = shutil.copytree(results, tmp_path / "copy")
    findings = copy / "datasets" / "awk ward+" / "findings.json"
    findings.write_text(findings.read_text().replace('"reproduced"', '"inconclusive"'))
    document = parsed(render_page(copy, config))
    assert [words(each) for each in document.select(".doubted")] == [
        f"Not reproduced on {SCRIPT}: “Half right.” Measured: unpruned 100.0% (100.0% to 100.0%).",
        f"Inconclusive on {SCRIPT}: “All right. {IMAGE}” "
        "Measured: unpruned 100.0% (100.0% to 100.0%).",
    ]
    assert words(document.select_one("#claims .inconclusive")) == "inconclusive"


def test_each_link_to_a_file_says_what_it_holds_and_needs(document):
    links = document.select("a:not([href^='#'])")
    assert len(links) > 30
    for link in links:
        assert len(words(link.parent.find_next_sibling("dd")).split()) > 2
        assert "in its results folder" in words(link.find_parent("details"))


def test_the_numbers_of_the_curves_are_those_of_the_summary(study, study_page):
    with (study / "summary.csv").open() as file:
        expected = [
            [
                f"{int(row['size']):,}",
                "{} {} to {}".format(
                    *(percent(float(row[key])) for key in ("accuracy", "low", "high"))
                ),
            ]
            for row in csv.DictReader(file)
        ]
    assert [row[:2] for table in study_page.select(".curve") for row in cells(table)] == expected


def test_differences_by_size_have_intervals(study, study_page):
    with (study / "comparison.csv").open() as file:
        expected = [
            "{} {} to {}".format(
                *(points(float(row[key])) for key in ("difference", "low", "high"))
            )
            for row in csv.DictReader(file)
        ]
    assert [words(cell) for cell in study_page.select(".curve td:nth-child(3)")] == expected


def test_a_long_curve_is_thinned_and_keeps_the_full_size(results, config, tmp_path):
    copy = shutil.copytree(results, tmp_path / "copy")
    path = copy / "datasets" / "large" / "findings.json"
    long = make_findings({"unpruned": 0.8, "_stump": 0.7}, sizes=range(1, 101))
    write_json(path, structs.replace(long, metrics=read_json(path, Findings).metrics))
    large = parsed(render_page(copy, config)).select_one("#dataset-2")
    assert [int(row[0]) for row in cells(large.select_one(".curve"))] == list(range(4, 101, 4))
    assert "one in 4 of the 100 sizes" in words(large)


def test_mean_leaves_are_told_from_the_final_trees(study, study_page):
    abalone = read_dataset(study, 0)
    row = study_page.select_one(".scores tbody tr")
    leaves = {cell["data-label"]: words(cell) for cell in row.select("[data-label*='eaves']")}
    assert leaves == {
        "Leaves of the final tree": str(abalone.read_model("unpruned").tree.n_leaves),
        "Mean leaves in the folds": f"{abalone.metrics('unpruned').leaves:.0f}",
    }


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
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 8


def test_values_stay_text(page):
    assert page.evaluate("window.ran") is None
    assert page.locator("script, [onerror]").count() == 0
    tree = page.locator("#dataset-1 .tree").first.text_content()
    assert all(text in tree for text in (SCRIPT, IMAGE, "R&D", "{{ 7 * 7 }}", '6" pipe'))


def test_a_phone_does_not_scroll_sideways(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate(OPEN_ALL)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("run", ["results", "study"])
def test_no_table_is_cut_off_on_a_phone_without_saying_so(page, run, request):
    page.set_viewport_size({"width": 375, "height": 640})
    page.goto((request.getfixturevalue(run) / "report.html").as_uri())
    page.evaluate(OPEN_ALL)
    around_cut_tables = page.evaluate(
        """[...document.querySelectorAll('table')]
        .filter(table => table.offsetWidth > table.parentElement.clientWidth)
        .map(table => table.closest('.whole').innerText)"""
    )
    assert len(around_cut_tables) == (2 if run == "results" else 0)  # those of 100 classes
    assert all("scroll it sideways" in text for text in around_cut_tables)
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_navigation_stays_in_view_and_hides_no_heading(page):
    page.set_viewport_size({"width": 375, "height": 640})
    page.locator("nav a", has_text="large").click()
    bar, heading = (page.locator(each).bounding_box() for each in ("nav", "#dataset-2 h2"))
    assert bar["y"] == 0
    assert bar["height"] <= heading["y"] < 200


def test_a_fold_opens_what_follows_it(page):
    assert not page.locator("pre").is_visible()
    page.locator("summary", has_text="Config").click()
    assert page.locator("pre").is_visible()


def test_links_resolve(page):
    links = [urlsplit(url) for url in page.evaluate("[...document.links].map(link => link.href)")]
    assert sum(link.path.endswith(".parquet") for link in links) == 9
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
