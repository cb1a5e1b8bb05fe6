"""Which rows of the board to show, and in what order."""

from collections.abc import Container
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from core.inference.result import InferenceResult, RuleUse
from core.review.board import Board, RuleSource
from core.review.ranking import NO_RULE, Standing
from core.review.rulebook import Verdict


class Show(Enum):
    ALL = auto()
    RECOMMENDED = auto()
    UNDECIDED = auto()
    APPROVED = auto()
    REJECTED = auto()
    WRITTEN = auto()


@dataclass(frozen=True)
class RuleView:
    show: Show = Show.ALL
    # The relation predicted; None for all.
    relation: str | None = None
    search: str = ""
    with_hidden: bool = False
    # The rows whose near-duplicates are shown beneath them.
    unfolded: frozenset[int] = frozenset()


@dataclass(frozen=True, eq=False)
class Listing:
    rows: NDArray[np.intp]
    # How many more fit the view, but are dull or folded away.
    dull: int
    folded: int
    # By `Board.relations`: how many rows choosing that relation would show.
    by_relation: NDArray[np.intp]


def learned_weights(board: Board, result: InferenceResult | None) -> NDArray[np.float64]:
    """By row, the weight that inference last learned: 0 if pruned, NaN if none was."""
    weights = np.full(len(board.source), np.nan)
    if result is not None:
        numbers = np.flatnonzero(np.isin(result.rule_uses, (RuleUse.LEARNED, RuleUse.PRUNED)))
        rules, mined = result.rules, numbers[numbers < result.rules.mined_count]
        keys = rules.mined.texts(mined) if rules.mined is not None and len(mined) else []
        rows = board.rows_of(keys + [rules.rule(n).key for n in numbers[len(mined) :].tolist()])
        learned = result.rule_weights[numbers] * (result.rule_uses[numbers] == RuleUse.LEARNED)
        weights[rows[rows != NO_RULE]] = learned[rows != NO_RULE]
    return weights


def list_rules(
    board: Board, view: RuleView, learned: NDArray[np.float64], hidden: Container[str] = ()
) -> Listing:
    """The values of `hidden` relations are not searched."""
    fits = _wanted(board, view.show)
    if words := view.search.split():
        fits &= board.found(words, hidden)
    plain = (board.standing <= Standing.ORDINARY) | (learned > 0)
    plain |= (board.verdict == Verdict.APPROVED) | (view.show is Show.REJECTED)
    unfolded = np.isin(board.leader, list(view.unfolded))
    shown = fits & (plain | unfolded | view.with_hidden)
    order = _ordered(board, learned, unfolded)
    by_relation = np.bincount(board.relation[order[shown[order]]], minlength=len(board.relations))
    if view.relation in board.relations:
        order = order[board.relation[order] == board.relations.index(view.relation)]
    standings = board.standing[order[(fits & ~plain & ~unfolded)[order]]]
    folded = int(np.count_nonzero(standings == Standing.ALIKE))
    return Listing(order[shown[order]], len(standings) - folded, folded, by_relation)


def _wanted(board: Board, show: Show) -> NDArray[np.bool_]:
    match show:
        case Show.ALL:
            return np.ones(len(board.source), bool)
        case Show.RECOMMENDED:
            return board.standing == Standing.RECOMMENDED
        case Show.WRITTEN:
            return board.source == RuleSource.WRITTEN
    return board.verdict == Verdict[show.name]


def _ordered(board: Board, learned: NDArray, unfolded: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The board's order, with the rules that learning kept straight after the recommended."""
    order = board.order
    leads = (board.source == RuleSource.WRITTEN) | (board.standing == Standing.RECOMMENDED)
    weight = np.where(leads, np.inf, np.nan_to_num(learned))
    order = order[np.argsort(-weight[order], kind="stable")]
    place = np.zeros(len(weight))
    place[order] = np.arange(len(order))
    place[unfolded] = place[board.leader[unfolded]] + 0.5
    return order[np.argsort(place[order], kind="stable")]
