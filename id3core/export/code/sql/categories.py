"""Compare categories in SQL, with only the cleaning that training showed them to need."""

from collections import defaultdict

from id3core.export.code.categories import lookups_for
from id3core.export.code.sql.cleaning import Cleaning, lowered_literal
from id3core.export.code.sql.dialects import Dialect
from id3core.export.code.sql.numbers import number_cleaning
from id3core.ingest.parse.categories import truth_values
from id3core.ingest.parse.markers import category_markers, is_numeral
from id3core.ingest.parse.values import read_category
from id3core.model.encoder import Attribute
from id3core.model.model import Model
from id3core.table.formulas import escape_formula
from id3core.table.intervals import spell
from id3core.table.spec import Value

NO_CATEGORY = "-1.7e308"
CASES = (str.lower, str.upper, str.title)


class Categories:
    def __init__(self, model: Model, attribute: Attribute, column: str, dialect: Dialect) -> None:
        self._attribute, self._column, self._dialect = attribute, column, dialect
        self._lookups = lookups_for(model, attribute)
        types, is_from_file = set(map(type, attribute.values)), model.file is not None
        self._are_fractions = float in types and types <= {int, float}
        is_untidy = attribute.has_spaces or attribute.has_mixed_case
        may_be_typed = _look_typed(attribute) if is_from_file else types in ({int}, {bool})
        # MySQL would compare a bare column by its collation, in which a and A may be equal.
        needs_text = is_untidy or may_be_typed or dialect.name == "mysql"
        self._is_cast = needs_text and not self._are_fractions
        # Some databases lower Turkish İ to i, which would join two categories.
        self._is_lowered = attribute.has_mixed_case and "İ" not in str(attribute.values)
        self._texts = self._texts_by_category(is_from_file)
        self._padded = {
            value
            for number, (value, *twins) in self._lookups.by_number.items()
            if self._is_cast and not twins and _loses_zeros(number, value)
        }

    @property
    def cleaning(self) -> Cleaning:
        if self._are_fractions:
            return self._as_numbers()
        return Cleaning([self._cleaned] if self._is_cast else [])

    def _as_numbers(self) -> Cleaning:
        """Databases spell a fraction in different ways. Other text is an unseen category."""
        numbers = number_cleaning(self._attribute, self._column, self._dialect)
        *steps, as_number = numbers.steps

        def number_or_unseen(text: str) -> str:
            return (
                f"CASE WHEN {self._dialect.is_number.format(text)} THEN {as_number(text)} "
                f"WHEN {text} IS NOT NULL THEN {NO_CATEGORY} END"
            )

        return numbers._replace(steps=[*steps, number_or_unseen], is_readable=None)

    def _cleaned(self, raw: str) -> str:
        text = self._dialect.text.format(raw)
        text = f"TRIM({text})" if self._attribute.has_spaces else text
        return f"LOWER({text})" if self._is_lowered else text

    def is_one_of(self, name: str, values: list[Value]) -> list[str]:
        """Alternatives, of which a row meets one if it has any of these categories."""
        if not self._is_cast and not all(isinstance(value, str) for value in values):
            return [_among(name, list(map(self._dialect.literal, values)))]
        tests = [self._among_texts(name, [text for each in values for text in self._texts[each]])]
        # A typed column has lost the zeros of 007. A database compares it with '007' as a number.
        padded = [self._dialect.literal(value) for value in values if value in self._padded]
        return [*tests, _among(self._column, padded)] if padded else tests

    def is_marker(self, name: str) -> list[str]:
        if self._are_fractions or not self._texts[None]:
            return []
        text = name if self._is_cast else self._dialect.text.format(name)
        return [self._among_texts(text, self._texts[None])]

    def _among_texts(self, name: str, texts: list[str]) -> str:
        write = lowered_literal if self._is_lowered else lambda text, sql: sql.literal(text)
        return _among(name, [write(text, self._dialect) for text in texts])

    def _texts_by_category(self, is_from_file: bool) -> dict[object, list[str]]:
        """Those that training had; and likely others, if the model would read them so."""
        attribute, texts = self._attribute, defaultdict(list)
        for text in self._likely_texts(is_from_file):
            texts[read_category(text, *self._lookups)].append(text)
        for truth, value in truth_values(attribute.values) if self._is_cast else ():
            texts[value] += [str(truth).lower(), str(truth), str(int(truth))]
        return texts

    def _likely_texts(self, is_from_file: bool) -> list[str]:
        attribute = self._attribute
        texts = [*map(str, attribute.values), *self._lookups.by_text]
        if is_from_file:
            texts += category_markers(attribute, attribute.values)
            texts += [case(marker) for marker in attribute.missing for case in CASES]
            texts += [escape_formula(text) for text in texts]  # as we write them
            texts += [text.replace("\n", "\r\n") for text in texts]  # as Windows does
        if attribute.has_mixed_case:  # for a database that lowers only ASCII
            texts += [case(text) for text in texts for case in CASES]
        if self._is_cast:  # as a column of floats or decimals writes whole numbers
            texts += [text + zeros for text in texts for zeros in (".0", ".00")]
        return list(dict.fromkeys(texts))


def _look_typed(attribute: Attribute) -> bool:
    """Whether a database may hold these categories as numbers or booleans."""
    texts = [str(value).lower() for value in attribute.values]
    return any(map(is_numeral, texts)) or set(texts) <= {"true", "false"}


def _loses_zeros(number: Value, category: Value) -> bool:
    is_numeral = isinstance(category, str) and not isinstance(number, bool)
    return is_numeral and category not in (str(number), spell(float(number), "numeric"))


def _among(name: str, literals: list[str]) -> str:
    distinct = list(dict.fromkeys(literals))
    return f"{name} = {distinct[0]}" if len(distinct) == 1 else f"{name} IN ({', '.join(distinct)})"
