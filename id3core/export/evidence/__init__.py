"""What a node or a rule predicts, and the figures beside that. It differs for classes and numbers.

Both kinds of evidence have the same methods. Each takes a node of the model, for the prediction,
and `Rows`, which for a rule may be those of several nodes.
"""

from id3core.export import refuse_probabilities
from id3core.export.evidence.classes import ClassEvidence
from id3core.export.evidence.numbers import NumberEvidence
from id3core.model.model import Model

Evidence = ClassEvidence | NumberEvidence


def evidence_for(model: Model, probabilities: bool = False) -> Evidence:
    if probabilities:
        refuse_probabilities(model)
    return NumberEvidence(model) if model.is_regression else ClassEvidence(model, probabilities)
