"""The names of the feature matrix's columns. Weights are stored under these, never by position."""

import numpy as np
from numpy.typing import NDArray

from core.inference.features.kernels import PER_RULE
from core.inference.result import RelationModel

_CONTEXT = ("prior", "anchor_has_value", "anchor_log_degree", "other_has_value", "other_log_degree")
_LINKS = ("forward", "inferred_forward", "backward", "inferred_backward")
RULE_FEATURES = ("best_recorded", "log_matches", "inferred_gain")
# Initial weights have no context, and apply to every match of their rule.
EACH_MATCH = "each_match"


def context_columns(relation_count: int) -> list[str]:
    """A link is named by the code of its relation in the result's facts."""
    return [*_CONTEXT, *(f"link_{code}_{k}" for code in range(relation_count) for k in _LINKS)]


def by_name(
    weights: NDArray, relation_count: int
) -> tuple[dict[str, float], dict[str, NDArray[np.float64]]]:
    """The weights of the context, and those of each kind of rule feature."""
    names = context_columns(relation_count)
    context = zip(names, weights[: len(names)].tolist(), strict=True)
    by_rule = weights[len(names) :].reshape(-1, PER_RULE).T.copy()
    return {name: w for name, w in context if w}, dict(zip(RULE_FEATURES, by_rule, strict=True))


def by_column(model: RelationModel, relation_count: int) -> NDArray[np.float64]:
    """A column that the model does not name weighs nothing."""
    context = [model.context.get(name, 0.0) for name in context_columns(relation_count)]
    nothing = np.zeros(len(model.rules))
    by_rule = [model.by_rule.get(name, nothing) for name in RULE_FEATURES]
    return np.append(context, np.column_stack(by_rule))
