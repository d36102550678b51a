"""The page of five learners on three datasets, on paper."""

import re

import pytest

from tests.report.printing import pages_of, print_in_chromium, print_in_firefox


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def pages(request, study, tmp_path_factory):
    page = study / "report.html"
    if request.param == "firefox":
        return pages_of(print_in_firefox(tmp_path_factory.mktemp("profile"), page))
    return pages_of(print_in_chromium(request.getfixturevalue("browser"), page))


@pytest.fixture(scope="module")
def paper(pages):
    return " ".join(pages)


def test_many_learners_make_a_short_printout_that_says_whom_it_shows(pages, paper):
    assert len(pages) <= 18
    named = re.findall(r"best learner here: (\w+) and (\w+)\.", paper)
    assert len(named) == 3
    assert re.findall(r"The (\w+) tree errors, rules", paper) == [*named[0], *named[1], *named[2]]


def test_each_caption_counts_the_nodes_that_are_printed(paper):
    trees = re.findall(
        r"This printout has (\d+) of its(.*?)(?=Confusion matrix|Classes of|$)", paper
    )
    assert len(trees) == 6
    for stated, printed in trees:
        assert len(re.findall(r"\([\d,]+ rows?[,)]", printed)) == int(stated)
    assert "This page has" not in paper


def test_what_is_folded_on_the_screen_is_printed(paper):
    learners, columns, curves, config = (
        "as CART does",
        "Distinct",
        "Difference in points",
        "seed: 0",
    )
    for text in (learners, columns, curves, config):
        assert text in paper


def test_no_page_ends_on_a_heading(pages):
    headings = ("rules and branches", "Top rules", "Final tree", "size, with 95% intervals")
    assert [page[-40:] for page in pages if page.endswith(headings)] == []
