"""Three small runs, and a browser to read their pages."""

import csv
import random

import pytest
from matplotlib.figure import Figure

from tests.report.printing import program
from tests.report.reading import read_page
from tests.runs import configure, snakemake

SCRIPT = "</script><script>window.ran = 1</script>"
IMAGE = "<img src=x onerror=ran=1>"


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


def awkward_dataset(folder):
    """Its class is IMAGE where its first column is SCRIPT and the second is long."""
    rows = [
        (first, second, IMAGE if first == SCRIPT and len(second) > 9 else "R&D")
        for first in (SCRIPT, '6" pipe', "it's")
        for second in ("w" * 300, "$5 to $9")
    ]
    header = [IMAGE, "{{ 7 * 7 }}", "y"]
    write_csv(folder / "awkward.csv", [header, *rows * 20])
    write_csv(folder / "later.csv", [header, *rows])
    about = {"test": "about", "learners": ["unpruned"]}
    return {
        "title": SCRIPT,
        "source": ["http://ann:hunter2@127.0.0.1/a.csv?key=hunter2", str(folder / "awkward.csv")],
        "test_source": "later.csv",
        "target": "y",
        "claims": [
            about | {"says": f"All right. {IMAGE}", "accuracy": 1.0},
            about | {"says": "Half right.", "accuracy": 0.5},
        ],
    }


def large_dataset(folder):
    """100 classes and 80 columns, of which `key` gives the class."""
    header = ["y", "key", *(f"constant {n}" for n in range(78))]
    rows = [[f"class {n}", f"key {n}", *"a" * 78] for n in range(100)]
    write_csv(folder / "large.csv", [header, *rows * 6])
    return {"source": "large.csv", "target": "y"}


@pytest.fixture(scope="session")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    config = {
        "audit_format": "parquet",
        "protocol": {"repeats": 2, "steps": 4},
        "learners": {"unpruned": {}, "_stump": {"max_depth": 1}},
        "datasets": {"awk ward+": awkward_dataset(folder), "large": large_dataset(folder)},
    }
    snakemake(folder, *configure(folder, config), cores=2)
    return folder / "results"


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    """The results of the default datasets and learners, and of three more learners."""
    folder = tmp_path_factory.mktemp("study")
    learners = {
        "unpruned": {"pruning": "none"},
        "pruned": {"pruning": "reduced_error"},
        "branch": {"pruning": "reduced_error_branch"},
        "c45": {"preset": "c45"},
        "cart": {"preset": "cart", "alpha": 0.001},
    }
    config = {"protocol": {"repeats": 2, "steps": 4}, "learners": learners}
    snakemake(folder, *configure(folder, config), cores=2)
    return folder / "results"


@pytest.fixture(scope="session")
def mixed(tmp_path_factory):
    """Trees, a sweep and outside learners, by log loss, on shuffled rows and on rows in time."""
    folder, chance = tmp_path_factory.mktemp("mixed"), random.Random(0)
    numbers = [round(chance.random(), 2) for _ in range(240)]
    rows = [(day, x, IMAGE if chance.random() < x**2 else "no") for day, x in enumerate(numbers)]
    write_csv(folder / "days.csv", [("day", "x", "y"), *rows[:200]])
    write_csv(folder / "later.csv", [("day", "x", "y"), *rows[200:]])
    days = {"source": "days.csv", "target": "y"}
    config = {
        "protocol": {"repeats": 2, "sizes": [40], "samples": "stratified", "metric": "log_loss"},
        "learners": {
            "depth": {"sweep": {"max_depth": [1, 2]}},
            "line": {
                "estimator": "sklearn.linear_model.LogisticRegression",
                "params": {"class_weight": {IMAGE: 1}},
                "scale": True,
            },
            "forest": {
                "estimator": "sklearn.ensemble.RandomForestClassifier",
                "params": {"n_estimators": 3},
            },
        },
        "datasets": {
            "shuffled": days | {"test_source": "later.csv"},
            "ordered": days | {"time": "day"},
        },
    }
    snakemake(folder, *configure(folder, config), cores=2)
    return folder / "results"


@pytest.fixture(scope="session")
def study_page(study):
    return read_page(study)


@pytest.fixture
def panels(monkeypatch, tmp_path):
    """Those of the figures that the test saves."""
    saved = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: saved.extend(figure.axes))
    return saved


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, results):
    """With its content policy off, so that the page must be harmless by itself."""
    page = browser.new_page(bypass_csp=True, offline=True)
    page.goto((results / "report.html").as_uri())
    yield page
    page.close()
