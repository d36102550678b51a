"""Tables in every form that docs/tables.md lists get one answer through every door."""

import csv
import io
import random
from datetime import datetime, timedelta, timezone

import pytest

from tests.agreement.doors import train

WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
GERMAN = str.maketrans(",.", ".,")
NEW_YEAR = datetime(2023, 12, 20, 6, 32)


def number(write):
    """Of amounts from −3,400 to 4,400 or so, by their rank."""
    return lambda rank, _: write((rank - 7) * 487.25 + 0.13)


def date(form, step=timedelta(days=9, hours=5, seconds=7, milliseconds=250)):
    return lambda rank, _: (NEW_YEAR + rank * step).strftime(form)


def zoned(rank, chance):
    zone = timezone(timedelta(minutes=chance.choice([-480, 0, 330])))
    moment = (NEW_YEAR + timedelta(hours=rank)).replace(tzinfo=timezone(timedelta(0)))
    return moment.astimezone(zone).isoformat().replace("+00:00", "Z")


def category(names, *respellings):
    return lambda rank, chance: chance.choice([str, *respellings])(names[rank % len(names)])


WORDS = ["Red", "Dark blue", "it's", "Été", "Straße", 'a "b"', "back\\", "<=50K", "地域", "a, b"]
ORDERED = {
    "plain": number(lambda x: f"{x:.2f}"),
    "long": number(lambda x: repr(x / 7)),
    "exponent": number(lambda x: f"{x / 1e9:.4E}"),
    "spaced": number(lambda x: f" {x:.2f}\t"),
    "thousands": number(lambda x: f"{x:,.2f}"),
    "spaced thousands": number(lambda x: f"{x:,.2f}".replace(",", "\u202f")),
    "swiss": number(lambda x: f"{x:,.2f}".replace(",", "'")),
    "comma": number(lambda x: f"{x / 1e4:.3f}".translate(GERMAN)),
    "german": number(lambda x: f"{x:,.2f} €".translate(GERMAN)),
    "brackets": number(lambda x: f"({-x:,.2f})" if x < 0 else f"{x:,.2f}"),
    "trailing minus": number(lambda x: f"{abs(x):.2f}{'-' * (x < 0)}"),
    "true minus": number(lambda x: f"{x:.2f}".replace("-", "−")),
    "dollars": number(lambda x: f"{'-' * (x < 0)}${abs(x):,.2f}"),
    "percent": number(lambda x: f"{x:.1f}%"),
    "unit": number(lambda x: f"{x:.1f} Kg"),
    "square": number(lambda x: f"{x:.1f} m²"),
    "iso": date("%Y-%m-%d"),
    "iso time": date("%Y-%m-%dT%H:%M:%S.%f"),
    "iso minutes": date("%Y-%m-%d %H:%M"),
    "zones": zoned,
    "day first": date("%d/%m/%Y %H:%M"),
    "month first": date("%-m/%-d/%Y %-I:%M:%S %p"),
    "dots": date("%d.%m.%Y %H:%M:%S.%f"),
    "short year": date("%d-%b-%y"),
    "year first": date("%Y/%m/%d"),
    "month name": date("%d %B %Y"),
    "american": date("%b %-d, %Y"),
    "month": date("%b-%Y", timedelta(days=31)),
    "iso month": date("%Y-%m", timedelta(days=31)),
    "time": date("%H:%M", timedelta(minutes=97)),
    "time of day": date("%-I:%M:%S %p", timedelta(seconds=5821)),
}
CATEGORICAL = {
    "words": category(WORDS),
    "cases": category(WORDS, str.upper, str.lower),
    "spaces": category(WORDS, " {}".format, "{}  ".format, "{}\t".format),
    "wide": category(WORDS, lambda text: text.translate(WIDE), lambda t: t.replace("é", "e\u0301")),
    "formulas": category(["=1+1", "@a", "b c"], lambda text: text.replace("=", "'=")),
    "lines": category(["a\nb", "a b", "c"], lambda text: text.replace("\n", "\r\n")),
    "whole": category(["1", "2", "30", "5more"], lambda text: text + ".0" * text.isdigit()),
    "truths": category(["TRUE", "FALSE"], str.title),
    "codes": category(["02134", "00501", "10001"]),
}
FORMS = ORDERED | CATEGORICAL


def random_table(seed):
    """Each form leads in turn, beside two others. The class depends on all three."""
    chance = random.Random(seed)
    leader = list(FORMS)[seed % len(FORMS)]
    forms = [leader, *chance.sample(sorted(FORMS.keys() - {leader}), 2)]
    delimiter, space = chance.choice(",;\t"), chance.choice(["", " "])
    markers = {
        form: ["", "?", "Unknown", *(["NA", "n/a", "-", "#DIV/0!"] if form in ORDERED else [])]
        for form in forms
    }
    gaps = chance.choice([0, 0.1])
    writer = csv.writer(text := io.StringIO(), delimiter=delimiter)
    writer.writerow([f"{space}{name}" for name in ("First one", "it's", "Größe", "y")])
    for _ in range(150):
        ranks = [chance.randrange(16) for _ in forms]
        cells = [
            chance.choice(markers[form]) if chance.random() < gaps else FORMS[form](rank, chance)
            for form, rank in zip(forms, ranks, strict=True)
        ]
        writer.writerow([*cells, "abc"[(ranks[0] + ranks[1] // 8 + ranks[2] // 12) % 3]])
    learner = chance.choice(
        ["--bins 7", "--numeric threshold", "--splits binary --numeric threshold"]
    )
    no_branch = "stop" if seed < len(FORMS) else "go_on"
    flags = [*learner.split(), "--missing", "unknown", "--no-branch", no_branch]
    return text.getvalue(), delimiter, flags


SEEDS = range(2 * len(FORMS))


@pytest.fixture(scope="module", params=SEEDS, ids=lambda seed: list(FORMS)[seed % len(FORMS)])
def case(request, tmp_path_factory):
    text, delimiter, flags = random_table(request.param)
    trained = train(tmp_path_factory.mktemp("form"), text, *flags, delimiter=delimiter)
    leader = trained.model.tested()[0]
    is_ordered = list(FORMS)[request.param % len(FORMS)] in ORDERED
    assert (leader.name, leader.kind != "categorical") == ("First one", is_ordered)
    expected = trained.predict()
    assert len(expected) == 150 and len(set(expected)) == 3
    return trained, expected


def test_python_and_a_loaded_estimator(case):
    trained, expected = case
    assert trained.python() == expected
    assert trained.estimator() == expected
    assert trained.estimator(dtype=str, keep_default_na=False) == expected


def test_sql(case, database):
    trained, expected = case
    assert trained.sql(database) == expected
