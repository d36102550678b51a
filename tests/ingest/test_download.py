import gzip
import hashlib
import logging
from pathlib import Path
from unittest.mock import Mock

import jsonschema
import msgspec
import pytest
import yaml

from id3core.errors import InputError, without_secrets
from id3core.ingest import limits
from id3core.ingest.fetch import transfer
from id3core.ingest.fetch.download import Fetcher
from id3core.ingest.fetch.sources import local_paths, wanted_files
from id3core.ingest.prepare.dataset import prepare
from id3core.ingest.settings import ReadSettings
from tests.ingest.samples import as_csv, parquet, zipped
from tests.server import Reply, serve

ROOT = Path(__file__).parents[2]
CAR = (ROOT / "resources/car.data").read_bytes()
PIN = hashlib.sha256(CAR).hexdigest()
OFFLINE_COPY = {"resource": "car.data", "sha256": PIN}


def load(path):
    return yaml.safe_load((ROOT / path).read_text())


@pytest.fixture
def get(tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "RETRY_PAUSES", (0, 0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def get(source=None, data_dir=None, offline=False, **settings):
        fetcher = Fetcher(tmp_path / "cache", ROOT / "resources", data_dir, offline)
        fetched = fetcher.fetch(wanted_files({"source": source} | settings), tmp_path / "raw")
        return msgspec.to_builtins(fetched.files)

    return get


@pytest.fixture
def prepared_entry(get, tmp_path):
    def prepared_entry(entry, **options):
        paths = {"table": [], "test": []}
        for file in get(**entry, **options):
            paths[file["role"]].append(tmp_path / "raw" / file["file"])
        return prepare(paths["table"], ReadSettings.of(entry), *paths["test"])

    return prepared_entry


@pytest.mark.parametrize(
    "replies, attempts, route",
    [
        ([Reply(CAR, content_length=False)], 1, "download"),
        ([Reply(redirect="/moved")], 2, "download"),
        ([Reply(status=502), Reply(CAR, cut_after=99), Reply(CAR)], 3, "download"),
        ([Reply(status=502)], 3, "offline_copy"),
        ([Reply(status=404)], 1, "offline_copy"),
        ([Reply(b"wrong")], 1, "offline_copy"),
        ([Reply(CAR, cut_after=99, content_length=False)], 1, "offline_copy"),
    ],
)
def test_only_passing_faults_are_retried(get, tmp_path, caplog, replies, attempts, route):
    with serve({"/car.data": replies, "/moved": CAR}) as server:
        (file,) = get([{"url": f"{server.url}/car.data", "sha256": PIN}, OFFLINE_COPY])
    assert (len(server.requests), file["route"], file["sha256"]) == (attempts, route, PIN)
    assert (tmp_path / "raw/car.data").read_bytes() == CAR
    warnings = [entry.message for entry in caplog.records if entry.levelno >= logging.WARNING]
    assert ["Using the offline copy" in text for text in warnings] == [True] * (route != "download")


def test_a_silent_or_absent_server_is_tried_once(get, monkeypatch):
    monkeypatch.setattr(transfer, "SILENCE_SECONDS", 0.2)
    with serve({"/a": Reply(CAR, delay=0.6), "/b": CAR}) as server:
        sources = [f"{server.url}/a", f"{server.url}/b", OFFLINE_COPY]
        assert get(sources)[0]["route"] == "offline_copy"
    assert "/b" not in server.requests
    with pytest.raises(InputError, match="cannot be reached"):
        get(f"{server.url}/b")


def test_the_cache_is_used_unless_it_is_damaged(get, tmp_path):
    with serve({"/car.data": CAR}) as server:
        source = {"url": f"{server.url}/car.data", "sha256": PIN}
        assert get(source) == get(source) == get(source, offline=True)
        assert len(server.requests) == 1
        (tmp_path / "cache" / PIN).write_text("damaged")
        assert get(source)[0]["sha256"] == PIN
        assert len(server.requests) == 2


def test_offline_opens_no_connection_and_searches_the_data_folder(get):
    with serve({"/x": CAR}) as server:
        source = {"url": f"{server.url}/x", "sha256": PIN}
        assert get(source, ROOT / "resources", offline=True)[0]["route"] == "data_dir"
        with pytest.raises(InputError, match="`offline` is set"):
            get(source, offline=True)
    assert server.requests == []


@pytest.mark.parametrize(
    "reply, keys, message",
    [
        (Reply(CAR), {"sha256": "0" * 64}, f"is {PIN}, but 0+ is pinned"),
        (Reply(b"<!DOCTYPE html>"), {}, "a web page"),
        (Reply(b"\xef\xbb\xbf<head>\n<title>Sign in</title>"), {}, "a web page"),
        (Reply(b'{\n  "error": "rate limit"\n}'), {}, "or JSON"),
        (Reply("<p>Sign\nin</p>".encode("utf-16")), {}, "a web page"),
        (Reply(b"[\n1,\n2\n]"), {}, "or JSON"),
        (Reply(b"%PDF-1.4\n1 0 obj"), {}, "holds no table"),
        (Reply(b"[]"), {}, "or JSON"),
        (Reply(b""), {}, "holds no table"),
        (Reply(b"Try again later.\n"), {}, "holds no table"),
        (Reply(gzip.compress(CAR)[:2000]), {}, "cannot be unpacked"),
        (Reply(parquet({"x": [1]})[:-20]), {}, "cut short"),
        (Reply(zipped({"car.data": CAR})), {"member": "car.dat"}, 'Did you mean "car.data"'),
        (Reply(CAR), {"member": "car.data"}, "cannot be unpacked"),
        (Reply(CAR * 2), {}, "larger than the limit"),
        (Reply(CAR * 2, content_length=False), {}, "larger than the limit"),
        (Reply(redirect="/x"), {}, "redirects"),
    ],
)
def test_bad_bytes_are_never_kept(get, tmp_path, monkeypatch, reply, keys, message):
    monkeypatch.setattr(limits, "MAX_BYTES", len(CAR))
    with serve({"/x": reply}) as server, pytest.raises(InputError, match=message):
        get({"url": f"{server.url}/x"} | keys)
    assert list(tmp_path.iterdir()) == []


def test_members_stay_inside_the_folder_and_names_do_not_clash(get, save, tmp_path):
    archive = str(save(zipped({"../../t.csv": "a", "in.zip": zipped({"t.csv": "b"})}), "a.zip"))
    parts = [{"path": archive, "member": member} for member in ("../../t.csv", "in.zip!t.csv")]
    files = get(parts=parts, test_source=str(save("c", "t.csv")))
    assert [(file["role"], (tmp_path / "raw" / file["file"]).read_text()) for file in files] == [
        ("table", "a"),
        ("table", "b"),
        ("test", "c"),
    ]


def test_local_paths(save):
    present = str(save("a"))
    sources = [{"path": "absent.csv"}, {"path": present}, "https://example.invalid/a", OFFLINE_COPY]
    assert local_paths(wanted_files({"source": sources, "test_source": "t.csv"})) == [
        present,
        "t.csv",
    ]
    with pytest.raises(InputError, match="either `source`"):
        wanted_files({})


@pytest.mark.parametrize("config", ["config.yaml", "uci.yaml"])
def test_the_shipped_datasets_fit_the_schema(config):
    schema = load("workflow/schemas/dataset.schema.yaml")
    for entry in load(f"config/{config}")["datasets"].values():
        jsonschema.validate(entry, schema)


@pytest.mark.parametrize(
    "name, attributes, sizes",
    [
        ("abalone", 8, [1407, 1323, 1447]),
        ("car", 6, [384, 69, 1210, 65]),
        ("segmentation", 19, [30] * 7),
    ],
)
def test_the_offline_copy(prepared_entry, name, attributes, sizes):
    result = prepared_entry(load("config/config.yaml")["datasets"][name], offline=True)
    assert (result.table.target.name, len(result.table.attributes)) == ("Class", attributes)
    assert list(result.profile.classes.values()) == sizes


@pytest.mark.parametrize("name", ["abalone", "car", "segmentation"])
def test_ucis_bytes_and_the_offline_copy_give_one_table(prepared_entry, public_data, name):
    entry = load("config/config.yaml")["datasets"][name]
    offline = prepared_entry(entry, offline=True).table
    member = entry["source"][0]["member"]
    with serve({"/a.zip": zipped({member: (public_data / member).read_bytes()})}) as server:
        source = entry["source"][0] | {"url": f"{server.url}/a.zip"}
        online = prepared_entry(entry | {"source": source}).table
    first, second = (as_csv([table.target, *table.attributes]) for table in (offline, online))
    assert first == second


def test_the_further_datasets(prepared_entry, public_data):
    shapes = {}
    for name, entry in load("config/uci.yaml")["datasets"].items():
        result = prepared_entry(entry, data_dir=public_data, offline=True)
        shapes[name] = (len(result.table), len(result.table.attributes), len(result.test or ()))
    assert shapes == {
        "mushroom": (8124, 22, 0),
        "voting": (435, 16, 0),
        "nursery": (12960, 8, 0),
        "tic-tac-toe": (958, 9, 0),
        "adult": (32561, 14, 16281),
        "letter": (20000, 16, 0),
        "iris": (150, 4, 0),
        "glass": (214, 9, 0),
        "breast-cancer": (699, 9, 0),
        "red-wine": (1599, 11, 0),
        "segmentation-full": (2310, 19, 0),
    }


def test_a_bad_download_that_is_in_the_cache_is_fetched_again(get, tmp_path):
    with serve({"/car.data": CAR}) as server:
        get(f"{server.url}/car.data")
        (cached,) = (tmp_path / "cache").iterdir()
        cached.write_text('{"error": "rate limit"}')
        assert get(f"{server.url}/car.data")[0]["sha256"] == PIN


@pytest.mark.parametrize(("asked", "waited"), [("2", 2), ("3600", 15), ("soon", 0)])
def test_retry_after_is_obeyed_within_a_cap(get, monkeypatch, asked, waited):
    pauses = []
    monkeypatch.setattr(transfer, "time", Mock(sleep=pauses.append, monotonic=lambda: 0))
    with serve({"/a": [Reply(status=429, retry_after=asked), Reply(CAR)]}) as server:
        get(f"{server.url}/a")
    assert pauses == [waited]


def test_the_record_and_the_log_hold_no_secret(get, caplog):
    caplog.set_level(logging.INFO, "id3core")
    with serve({"/car.data?token=secret": [Reply(status=502), Reply(CAR)]}) as server:
        url = server.url.replace("//", "//me:secret@") + "/car.data?token=secret"
        (file,) = get(url)
        get(url)
    assert (file["source"], file["sha256"]) == (f"{server.url}/car.data", PIN)
    assert "in the cache" in caplog.text and "secret" not in caplog.text


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://token@host/a.csv#key", "https://host/a.csv"),
        ("https://me:p/a?s#s@host:81/a.csv?to=a@b", "https://host:81/a.csv"),
        ("https://me:p@ss@host/a.csv", "https://host/a.csv"),
        ("https://host:81/pkg@1.0/a.csv", "https://host:81/pkg@1.0/a.csv"),
        ("http://[::1]:81/a.csv?to=a@b", "http://[::1]:81/a.csv"),
    ],
)
def test_urls_without_their_secrets(url, shown):
    assert without_secrets(url) == shown
