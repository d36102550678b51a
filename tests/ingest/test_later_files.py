import pytest

from id3core.errors import InputError
from id3core.ingest.prepare.later_files import as_written, read_new_rows
from id3core.ingest.settings import ReadSettings
from id3core.table.spec import ColumnSpec, FileSpec
from tests.ingest.samples import as_csv, values

TRAINING = "result,x,y\nsuccess,1.5,N\nfailure,2,Y\n"


@pytest.fixture
def new_rows(prepared, save):
    def new_rows(text, training=TRAINING, **settings):
        table = prepared(training, **settings).table
        specs = [column.spec for column in table.attributes]
        return read_new_rows(save(text, "new.csv"), specs, table.file, ReadSettings(), threads=2)

    return new_rows


def plain(rows):
    return [values(column) for column in rows.columns]


def test_columns_match_by_name_and_values_take_the_models_spelling(new_rows):
    text = 'note,X,Result\n"a, b",1.50,SUCCESS\n\'=1+1,?,new\n,007,\n'
    rows = new_rows(text)
    assert plain(rows) == [["success", "new", None], [1.5, None, 7]]
    assert as_csv(as_written(rows.cells)) == text


def test_a_missing_column_or_a_bad_number_is_an_error(new_rows):
    with pytest.raises(InputError, match=r'new\.csv: the tree needs "x"'):
        new_rows("result,y\nsuccess,N\n")
    with pytest.raises(InputError, match=r'new\.csv, line 2: the column "x" holds numbers'):
        new_rows("result,x\nsuccess,high\n")


@pytest.mark.parametrize(
    "text", ["success,3,N\n", "success,3\n", "x,result\n3,success\n", "a,b,x,result\n,,3,success\n"]
)
def test_a_headerless_model_reads_files_with_and_without_header_and_target(new_rows, text):
    rows = new_rows(text, TRAINING.split("\n", 1)[1], columns=["result", "x", "y"])
    assert plain(rows) == [["success"], [3]]


def test_the_rules_of_the_training_file_settle_what_is_ambiguous(new_rows):
    training = "day;x;c;y\n13/01/1970;0,5;Aa;N\n14/01/1970;-9;aa;Y\n"
    text = "day;x;c\n02/01/1970;1.234;AA\n;-9;aa\n"
    rows = new_rows(text, training, missing=[-9], case="keep")
    assert plain(rows) == [[86_400, None], [1234, None], ["AA", "aa"]]


def test_a_one_column_file_keeps_its_empty_rows(new_rows):
    rows = new_rows('home town\n\nLe Puy\n""\n\n', "home town,y\nLe Puy,N\n")
    assert plain(rows) == [[None, "Le Puy", None]]


def test_a_file_with_no_rows(new_rows):
    rows = new_rows("result,x\n")
    assert plain(rows) == [[], []]
    assert as_csv(as_written(rows.cells)) == "result,x\n"


def test_a_model_from_python_keeps_the_types_of_its_values(save):
    wanted = [ColumnSpec("x", "categorical", (True, False))]
    assert plain(
        read_new_rows(save("x\nTRUE\nfalse\n"), wanted, FileSpec(), ReadSettings(), 1)
    ) == [[True, False]]


def test_a_long_file_is_written_back_as_it_was(new_rows):
    text = "result,x\n" + "".join(f"success,{-at / 8:.2f}\n" for at in range(12_000)) + "a,NA\nb,\n"
    assert as_csv(as_written(new_rows(text).cells)) == text


@pytest.mark.parametrize(("trained", "given"), [("2 kg", "500 g"), ("0.2", "10%")])
def test_another_unit_than_in_training_is_an_error(new_rows, trained, given):
    training = f"x,y\n{trained},N\n1{trained},Y\n"
    with pytest.raises(InputError, match=r"line 2.* holds numbers with (the|no) unit"):
        new_rows(f"x,z\n{given},a\n", training)
    assert plain(new_rows(f"x,z\n3{trained},a\n", training))[0][0] > 30


def test_a_row_without_values_is_kept_and_a_blank_line_is_not(new_rows):
    rows = new_rows("result,x\nsuccess,1\n,\n\nfailure,2\n")
    assert plain(rows) == [["success", None, "failure"], [1, None, 2]]
