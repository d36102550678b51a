import json
import re
from pathlib import Path

import pytest

from id3core.project.schema import read_config
from tests.ingest.samples import customers_by_month

RISKS = "risk,n,y\n" + "low,1,no\nmedium,2,yes\nhigh,1,yes\n" * 20


def accuracy(printed):
    return float(re.search(r"accuracy +([\d.]+)%", printed)[1])


@pytest.mark.parametrize("spell", [int, "C{}".format])
def test_a_repeating_id_is_not_learned_by_heart(run, spell):
    customers_by_month(spell).to_csv("t.csv", index=False)
    printed = run("fit t.csv --target y --preset id3").out
    assert accuracy(printed) == pytest.approx(50, abs=8)
    assert "`--keep customer_id`" in printed
    assert "`--drop customer_id`" in printed


def test_a_kept_id_is_said_to_give_the_class_away(run):
    customers_by_month("C{}".format).to_csv("t.csv", index=False)
    printed = run("fit t.csv --target y --preset id3 --keep customer_id").out
    assert accuracy(printed) > 95
    assert re.search('"customer_id" alone gives the class away.*`--group customer_id`', printed)


def test_the_flag_orders_a_column_for_later_rows(run):
    Path("t.csv").write_text(RISKS)
    Path("new.csv").write_text("risk\nNone\nEXTREME\n")
    order = "risk=none,low,medium,high,extreme"
    run("fit t.csv --target y --no-cv --splits binary -o m.json --ordered", order)
    assert run("predict m.json new.csv").out == "risk,prediction\nNone,no\nEXTREME,yes\n"
    assert json.loads(Path("m.json").read_text())["attributes"][0]["is_ordered"]


def test_add_writes_each_order(run):
    Path("t.csv").write_text(RISKS)
    run("add t.csv --target y --configfile c.yaml --ordered risk=low,medium,high --ordered n=2,1")
    orders = read_config(Path("c.yaml"))["datasets"]["t"]["ordered"]
    assert orders == {"risk": ["low", "medium", "high"], "n": ["2", "1"]}


def test_bad_orders(run, capfd):
    Path("t.csv").write_text(RISKS)
    assert "twice" in run("fit t.csv --target y --ordered n=1,2 --ordered n=2,1", code=1).err
    with pytest.raises(SystemExit):
        run("fit t.csv --target y --ordered risk")
    assert "risk=low,medium,high" in capfd.readouterr().err
