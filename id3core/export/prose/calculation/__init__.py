"""For the `steps` export: the arithmetic at a node, which differs for classes and numbers.

Both kinds of calculation have the same methods.
"""

from id3core.export.description import Description
from id3core.export.prose.calculation.classes import ClassCalculation
from id3core.export.prose.calculation.numbers import NumberCalculation

Calculation = ClassCalculation | NumberCalculation


def calculation_for(description: Description) -> Calculation:
    kind = NumberCalculation if description.model.is_regression else ClassCalculation
    return kind(description)
