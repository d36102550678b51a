from id3core.report.summary import summary_lines
from tests.report.findings import by_log_loss, in_time, make_findings, make_run, with_p

AHEAD = make_findings({"full": 0.8, "cut": 0.85})
TWELVE = make_findings({f"learner-{number}": 0.7 + 0.015 * number for number in range(12)})


def lines_of(*found):
    run, datasets = make_run(*found)
    return summary_lines({each.name: each.findings for each in datasets}, run)


def words_of(*found):
    return [" ".join(line.split()) for line in lines_of(*found)]


def test_verdicts_allow_for_the_number_of_comparisons():
    narrowly = with_p(AHEAD, 0.03)
    assert "cut 85.0% 83.0% to 87.0% 33 better (+5.0 points)" in words_of(narrowly)
    among_two = words_of(narrowly, narrowly)
    assert "cut 85.0% 83.0% to 87.0% 33 no clear difference (+5.0 points)" in among_two
    assert "The verdicts allow for 2 comparisons, by Holm's correction." in among_two


def test_log_loss_in_time_order():
    assert words_of(in_time(by_log_loss(AHEAD)))[1:] == [
        "d1",
        "full 0.800 – 50",
        "cut 0.850 – 33 not tested (+0.050 in log loss)",
        "guessing 0.500",
        "",
        "A lower log loss is better.",
        "In time order, and so without intervals or tests: d1.",
    ]


def test_twelve_learners_on_six_datasets_take_a_line_a_dataset():
    found = [*[TWELVE] * 5, in_time(TWELVE)]
    assert len(lines_of(*found)) <= 20 and max(map(len, lines_of(*found))) <= 100
    assert words_of(*found)[5:7] == [
        "d5 learner-11 86.5% 7.7 50.0% 10 better, 1 unclear",
        "d6 learner-11 86.5% 7.7 50.0% 11 not tested",
    ]


def test_twelve_learners_on_one_dataset_are_all_shown():
    assert sum(line.startswith("learner-") for line in words_of(TWELVE)) == 12
