import numpy as np
import pandas as pd
import pytest

from id3core.export import export
from id3core.export.rules import fired_rules, list_rules, rule_lines, top_rules
from id3core.model.fit import fit
from id3core.model.options import resolve_options
from tests.export.models import (
    complete,
    examples,
    for_ranking,
    inputs,
    learn,
    learn_ordered,
    learn_rows,
    reach,
    textbook,
)

TENNIS = """\
5 rules from 14 training rows, the most used first.

Rule 1: if Outlook = Overcast then PlayTennis = Yes  [4 rows, 100% right]
Rule 2: if Outlook = Rain and Wind = Weak then PlayTennis = Yes  [3 rows, 100% right]
Rule 3: if Outlook = Sunny and Humidity = High then PlayTennis = No  [3 rows, 100% right]
Rule 4: if Outlook = Rain and Wind = Strong then PlayTennis = No  [2 rows, 100% right]
Rule 5: if Outlook = Sunny and Humidity = Normal then PlayTennis = Yes  [2 rows, 100% right]

A row that meets none of these takes the first line below that fits it.
Otherwise, if Outlook = Sunny then PlayTennis = No
Otherwise PlayTennis = Yes
"""


def test_tennis():
    assert export(textbook("tennis"), "rules") == TENNIS


def test_leaves_that_all_agree_are_one_rule():
    model = learn_rows([("a", "Y")] * 3 + [("b", "Y")] * 2 + [("b", "N")])
    assert model.tree.n_leaves == 2
    (rule,) = list_rules(model)
    assert (rule.text, rule.support, rule.hit_rate) == ("Rule 1: always y = Y", 6, 5 / 6)
    assert export(model, "sql") == "'Y'\n"


def test_siblings_that_agree_are_joined():
    categories = learn_rows([("a", "Y"), ("b", "N"), ("c", "Y")])
    assert list_rules(categories)[0].conditions == ("x in {a, c}",)
    bins = learn_rows(enumerate("YYYYNNYY"))
    assert list_rules(bins)[0].conditions == ("(x <= 3.5 or x > 5.25)",)


def test_conditions_on_one_attribute_are_merged():
    model = learn_rows([(1, "N"), (2, "Y"), (2, "Y"), (3, "N")], numeric="threshold")
    assert list_rules(model, limit=1)[0].conditions == ("1.5 < x <= 2.5",)


def test_a_pruned_branch_leaves_its_rows_to_the_fallback():
    training = pd.DataFrame({"x": list("aaaabbbc"), "y": list("NNNNYYNY")})
    validation = examples(pd.DataFrame({"x": list("abc"), "y": list("NNY")}))
    options = resolve_options({"pruning": "reduced_error_branch"})
    rules = list_rules(fit(examples(training), options, validation=validation))
    assert [(rule.text, rule.support, rule.hits) for rule in rules] == [
        ("Rule 1: if x = a then y = N", 4, 4),
        ("Rule 2: if x = c then y = Y", 1, 1),
        ("Otherwise y = N", 3, 1),
    ]


def test_top_rules_are_by_class_and_keep_their_numbers():
    model = textbook("tennis")
    no, yes = (model.classes.index(label) for label in ("No", "Yes"))
    rules = top_rules(model, [no, yes], per_class=2)
    assert [(rule.prediction, rule.number) for rule in rules] == [
        ("No", 3),
        ("No", 4),
        ("Yes", 1),
        ("Yes", 2),
    ]


def test_fired_rules_of_no_rows():
    codes, texts = fired_rules(textbook("tennis"), np.empty(0, np.int32))
    assert (codes.tolist(), texts) == ([], [])


def test_only_the_rules_that_fired_are_worded():
    model = complete(14)
    codes, texts = fired_rules(model, reach(model, pd.DataFrame({"x": [5, None, 5]})))
    assert texts == ["Otherwise y = 0", "Rule 6: if 4.5 < x <= 5.5 then y = 1"]
    assert codes.tolist() == [1, 0, 1]


def test_the_analyst_gets_eight_rules_at_most_with_real_hit_rates(public_data):
    bank = pd.read_csv(public_data / "bank.csv", sep=";")
    model = learn(bank, max_leaves=8, class_weight="balanced")
    numbered = [rule for rule in list_rules(model) if rule.number]
    assert 2 <= len(numbered) <= 8
    codes, texts = fired_rules(model, reach(model, bank))
    for rule in numbered:
        labels = bank["y"][codes == texts.index(rule.text)]
        assert (rule.support, rule.hit_rate) == (len(labels), (labels == rule.prediction).mean())
    assert min(rule.hit_rate for rule in numbered) < 0.5
    assert "of real rows" in export(model, "rules")


def test_fallbacks_leave_out_the_conditions_of_default_branches():
    model = textbook("tennis", no_branch="go_on")
    numbered, fallbacks = export(model, "rules").split("that fits it.\n")
    assert TENNIS.startswith(numbered)
    assert fallbacks.splitlines() == [
        "Otherwise, if Outlook = Sunny then PlayTennis = No",
        "Otherwise, if Wind = Strong then PlayTennis = No",
        "Otherwise PlayTennis = Yes",
    ]


def test_tests_that_take_any_value_need_no_fallback():
    model = learn_rows([(1, "N"), (2, "Y"), (None, "Y")], numeric="threshold", no_branch="go_on")
    assert [rule.number for rule in list_rules(model)] == [1, 2]


def test_only_its_columns_show_that_a_row_took_a_default_branch():
    model, new = learn_rows(["aN", "bY", "bY"], no_branch="go_on"), pd.DataFrame({"x": ["c"]})
    assert fired_rules(model, reach(model, new), inputs(model, new))[1] == ["Otherwise y = Y"]
    assert fired_rules(model, reach(model, new))[1] == ["Rule 1: if x = b then y = Y"]


# A tenth of the rows are Y, and no value of x has more Y than N.
RARE = ["aN"] * 50 + ["bN"] * 27 + ["bY"] * 3 + ["cN"] * 7 + ["cY"] * 3 + ["dN"] * 6 + ["dY"] * 4


def test_rules_with_probabilities_keep_leaves_apart():
    model = learn_rows(RARE)
    assert rule_lines(list_rules(model)) == ["Rule 1: always y = N  [100 rows, 90% right]"]
    lines = rule_lines(list_rules(model, probabilities=True))
    assert lines[-2:] == [
        "Rule 4: if x = d then y = N  [10 rows, 40% are Y, lift 4.0, P(Y) = 0.400]",
        "Otherwise y = N  [P(Y) = 0.100]",
    ]
    assert rule_lines(list_rules(for_ranking(model))) == lines


def test_leaves_with_the_same_probabilities_are_still_joined():
    rules = list_rules(learn_rows(["aY", "bN", "cY", "cY", "dM"]), probabilities=True)
    assert (
        rule_lines(rules)[0]
        == "Rule 1: if x in {a, c} then y = Y  [3 rows, 100% right, P(Y) = 1.000]"
    )


def test_the_rules_for_a_class_that_no_leaf_predicts_are_those_that_raise_it_most():
    rules = top_rules(for_ranking(learn_rows(RARE)), [0, 1], per_class=3)
    assert [rule.conditions[0][-1] for rule in rules] == list("abdc")
    assert (rules[2].rated_class, rules[2].rate, rules[2].lift) == ("Y", 0.4, pytest.approx(4))


def test_a_priced_rule_gives_its_rate_and_lift():
    model = learn_rows(RARE, costs={"Y": {"N": 4}})
    assert rule_lines(top_rules(model, [0, 1], per_class=1)) == [
        "Rule 1: if x in {a, b} then y = N  [80 rows, 96% right]",
        "Rule 2: if x in {c, d} then y = Y  [20 rows, 35% are Y, lift 3.5]",
    ]
    assert "Lift is" in export(model, "rules")


def test_a_rare_class_has_its_lift_even_where_it_is_the_commonest():
    _, rare = list_rules(learn_rows(["aN"] * 9 + ["bY"]), limit=2)
    assert rare.summary == "1 row, 100% are Y, lift 10.0"


@pytest.mark.parametrize(
    ("order", "labels", "conditions"),
    [
        ("low medium high", "NNY", {"risk <= medium", "risk = high"}),
        ("low medium high", "NYY", {"risk = low", "risk > low"}),
        ("low medium high", "NYN", {"risk = low", "risk = medium", "risk = high"}),
        ("a b c d", "NYYN", {"risk = a", "a < risk <= c", "risk = d"}),
        ("3 2 1", "NNY", {"risk in {3, 2}", "risk = 1"}),
    ],
)
def test_ordered_categories_read_by_their_order(order, labels, conditions):
    model = learn_ordered(order.split(), labels, order.split(), splits="binary")
    assert {rule.conditions[0] for rule in list_rules(model, limit=3)} == conditions
