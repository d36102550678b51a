import pytest
import yaml

from id3core.report.page.provenance import public_config, public_location


@pytest.mark.parametrize(
    ("location", "shown"),
    [
        ("https://ann:p@ss@host.invalid:81/a.csv?key=k#k", "https://host.invalid:81/a.csv"),
        ("https://host.invalid/set@2/a.csv?to=ann@host", "https://host.invalid/set@2/a.csv"),
        ("data/a.csv", "data/a.csv"),
        ("/home/ann/a.csv", "…/a.csv"),
        ("~/private/a.csv", "…/a.csv"),
        ("../private/a.csv", "…/a.csv"),
        ("C:\\Users\\ann\\a.csv", "…/a.csv"),
    ],
)
def test_a_location_keeps_no_secret(location, shown):
    assert public_location(location) == shown


def test_only_sources_change_in_the_config_and_order_is_kept():
    def config(url):
        entry = {"parts": [[{"url": url}], url], "test_source": url, "relabel": {"/z": 1, "a": 2}}
        return {"learners": {"z": {}, "a": {}}, "datasets": {"d": entry}}

    shown = yaml.safe_load(public_config(config("http://ann:pw@host.invalid/a?k=1")))
    assert shown == config("http://host.invalid/a")
    assert list(shown["learners"]) == ["z", "a"]
