"""All the rules of a project side by side: mined, written, and kept from earlier mining."""

from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.inference.settings import RuleSet
from core.messages import Message
from core.privacy import guesses_across_students
from core.progress import Progress
from core.review.counts import Counter, Counts, is_countable
from core.review.ranking import NO_RULE, Ranking, Standing, rank
from core.review.rulebook import Rulebook, Verdict, Written
from core.review.tables import extended, no_rules
from core.rules.arithmetic import ArithmeticRule, Statement
from core.rules.matching import TooManyMatches
from core.rules.rule import WeightedRule
from core.rules.syntax import parse_rule
from core.rules.table import RuleTable

_UNCOUNTED = Counts(0, 0, 0, 0, 0.0, 0)


class Source(IntEnum):
    MINED = 0
    WRITTEN = 1
    # Mined once and decided on, but not found by the latest run.
    KEPT = 2


@dataclass(frozen=True)
class _Extra:
    statement: Statement
    # None for a sum, a prior, or a rule that matches in too many ways.
    counts: Counts | None
    flagged: bool


class MinedRules:
    """What depends on the mined rules and the facts alone, and so outlasts each verdict."""

    def __init__(
        self, table: RuleTable | None, counter: Counter, sensitive: frozenset[str]
    ) -> None:
        self.table = no_rules() if table is None else table
        self.counter, self.sensitive = counter, sensitive
        self._ranking: Ranking | None = None
        self._extras: dict[Written | str, _Extra] = {}

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.table.texts())} if len(self.table) else {}

    def rows_of(self, keys: Collection[str]) -> NDArray[np.intp]:
        return np.array([self._rows.get(key, NO_RULE) for key in keys], np.intp)

    def ranking(self, progress: Progress) -> Ranking:
        if self._ranking is None:
            self._ranking = rank(self.table, self.counter, self.sensitive, progress)
        return self._ranking

    def extras(self, rules: Sequence[Written | str], progress: Progress) -> list[_Extra]:
        """Rules that the table lacks, each written or named by its key, counted afresh."""
        for done, rule in enumerate(rules):
            if rule not in self._extras:
                progress.report(Message("Counting the rules"), done / len(rules))
                self._extras[rule] = self._extra(rule, progress)
        return [self._extras[rule] for rule in rules]

    def approved(self, book: Rulebook, withheld: Container[str], progress: Progress) -> RuleSet:
        def allowed(statement: Statement) -> bool:
            return not any(atom.relation in withheld for atom in statement.atoms)

        keys = [key for key in book.approved if key not in book.written]
        rows = self.rows_of(keys)
        is_withheld = np.array([*(name in withheld for name in self.table.relations), False])
        table = self.table.select(np.sort(rows[rows != NO_RULE]))
        table = table.select(~is_withheld[table.atoms[:, :, 0]].any(axis=1))
        lost = sorted(keys[at] for at in np.flatnonzero(rows == NO_RULE).tolist())
        kept = [
            (extra.statement.rule, extra.counts)
            for extra in self.extras(lost, progress)
            if isinstance(extra.statement, WeightedRule) and extra.counts
            if allowed(extra.statement)
        ]
        approved = set(book.approved)
        written = [rule.statement() for key, rule in book.written.items() if key in approved]
        written = list(filter(allowed, written))
        table = extended(table, kept)
        return RuleSet(
            table if len(table) else None,
            tuple(rule for rule in written if isinstance(rule, WeightedRule)),
            tuple(rule for rule in written if isinstance(rule, ArithmeticRule)),
            {key: weight for key, weight in book.pinned.items() if key in approved},
        )

    def _extra(self, given: Written | str, progress: Progress) -> _Extra:
        statement = (
            given.statement() if isinstance(given, Written) else WeightedRule(parse_rule(given))
        )
        if isinstance(statement, ArithmeticRule):
            return _Extra(statement, None, False)
        rule = statement.rule
        try:
            counts = self.counter.count(rule, progress) if is_countable(rule) else None
        except TooManyMatches:
            counts = None
        return _Extra(statement, counts, guesses_across_students(rule, self.sensitive))


class Board:
    """Rules are numbered as rows: first those of the mined table, then the written, then the kept.

    The arrays have an entry for each row, except `order`, which lists the rows to show.
    """

    def __init__(self, mined: MinedRules, book: Rulebook, progress: Progress) -> None:
        self.mined, self.book = mined, book
        table, ranking = mined.table, mined.ranking(progress)
        self.verdict, kept = self._verdicts()
        self._extra_keys = [*book.written, *kept]
        self._extras = extras = mined.extras([*book.written.values(), *kept], progress)
        sizes = (len(table), len(book.written), len(kept))
        self.source = np.repeat(np.arange(len(Source), dtype=np.int8), sizes)

        def joined(of_mined: NDArray, of_extras: Sequence) -> NDArray:
            return np.concatenate([of_mined, np.array(of_extras, of_mined.dtype)])

        counts = [extra.counts or _UNCOUNTED for extra in extras]
        self.counted = joined(np.ones(len(table), bool), [bool(e.counts) for e in extras])
        self.support = joined(table.support, [c.support for c in counts])
        self.head_size = joined(table.head_size, [c.head_size for c in counts])
        self.body_size = joined(table.body_size, [c.body_size for c in counts])
        self.pca_body_size = joined(table.pca_body_size, [c.pca_body_size for c in counts])
        self.base_rate = joined(ranking.base_rate, [c.base_rate for c in counts])
        self.new_facts = joined(ranking.new_facts, [c.new_facts for c in counts])
        self.flagged = joined(ranking.flagged, [extra.flagged for extra in extras])
        self.standing = joined(ranking.standing, [Standing.ORDINARY] * len(extras))
        self.leader = joined(ranking.leader, [NO_RULE] * len(extras))
        heads = [_predicted(extra.statement) for extra in extras]
        self.relations = list(dict.fromkeys([*table.relations, *heads]))
        self.relation = joined(table.atoms[:, 0, 0], list(map(self.relations.index, heads)))
        own = np.flatnonzero(self.source == Source.WRITTEN)[::-1]
        order = np.concatenate([own, ranking.order, np.flatnonzero(self.source == Source.KEPT)])
        self.order = order[~np.isin(order, mined.rows_of(book.written))]

    @property
    def reliability(self) -> NDArray[np.float64]:
        return self.support / np.maximum(self.pca_body_size, 1)

    @property
    def pending_recommended(self) -> NDArray[np.intp]:
        pending = (self.standing == Standing.RECOMMENDED) & (self.verdict == Verdict.UNDECIDED)
        return self.order[pending[self.order]]

    def counts(self, row: int) -> Counts | None:
        if not self.counted[row]:
            return None
        sizes = (self.support, self.head_size, self.body_size, self.pca_body_size)
        support, head, body, pca_body = (int(size[row]) for size in sizes)
        return Counts(
            support, head, body, pca_body, float(self.base_rate[row]), int(self.new_facts[row])
        )

    def statement(self, row: int) -> Statement:
        """A mined rule comes with its pinned weight, or else its initial one."""
        table = self.mined.table
        statement = (
            WeightedRule(table.rule(row))
            if row < len(table)
            else self._extras[row - len(table)].statement
        )
        if self.source[row] == Source.WRITTEN:
            return statement
        weight = self.book.pinned.get(self.key(row)) if self.book.pinned else None
        if weight is None:
            sizes = np.maximum([self.pca_body_size[row], self.head_size[row]], 1)
            weight = round(float(np.mean(self.support[row] / sizes)), 6)
        return replace(statement, weight=weight)

    def key(self, row: int) -> str:
        table = self.mined.table
        return str(table.rule(row)) if row < len(table) else self._extra_keys[row - len(table)]

    def keys(self, rows: NDArray[np.intp]) -> list[str]:
        table = self.mined.table
        mined = rows[rows < len(table)]
        extras = [self.key(row) for row in rows[rows >= len(table)].tolist()]
        return [*(table.texts(mined) if len(mined) else ()), *extras]

    def row_of(self, key: str) -> int:
        if key in self._extra_keys:
            return len(self.mined.table) + self._extra_keys.index(key)
        return int(self.mined.rows_of([key])[0])

    def found(self, words: Sequence[str], hidden: Container[str] = ()) -> NDArray[np.bool_]:
        """The rules with all these words in their names or values. Masked values are not found."""
        table, names = self.mined.table, self.mined.counter.facts.names
        constants = [f"{text} {names.get(text, '')}".casefold() for text in table.constants]
        is_hidden = np.array([*(name in hidden for name in table.relations), True])
        terms = np.where(
            is_hidden[table.atoms[:, :, :1]], -1, np.maximum(table.atoms[:, :, 1:], -1)
        )
        texts = [_searchable(extra.statement, hidden) for extra in self._extras]
        found = np.ones(len(self.source), bool)
        for word in map(str.casefold, words):
            in_relation = np.array([*(word in name.casefold() for name in table.relations), False])
            in_constant = np.array([*(word in text for text in constants), False])
            in_rule = in_relation[table.atoms[:, :, 0]].any(axis=1)
            in_rule |= in_constant[terms].any(axis=(1, 2))
            found &= np.append(in_rule, np.array([word in text for text in texts], bool))
        return found

    def _verdicts(self) -> tuple[NDArray[np.int8], list[str]]:
        """The verdict of each row, and the keys of the decided rules that only the book has."""
        book = self.book
        of_mined = np.zeros(len(self.mined.table), np.int8)
        of_extras = dict.fromkeys(book.written, Verdict.UNDECIDED)
        for verdict, keys in ((Verdict.APPROVED, book.approved), (Verdict.REJECTED, book.rejected)):
            rows = self.mined.rows_of(keys)
            of_mined[rows[rows != NO_RULE]] = verdict
            of_extras |= {keys[at]: verdict for at in np.flatnonzero(rows == NO_RULE).tolist()}
            of_extras |= dict.fromkeys(book.written.keys() & keys, verdict)
        # Sorted, so that a changed verdict moves no row.
        kept = sorted(of_extras.keys() - book.written.keys())
        verdicts = np.array([of_extras[key] for key in (*book.written, *kept)], np.int8)
        return np.append(of_mined, verdicts), kept


def _predicted(statement: Statement) -> str:
    return statement.atoms[-1 if isinstance(statement, WeightedRule) else 0].relation


def _searchable(statement: Statement, hidden: Container[str]) -> str:
    values = (
        term.name
        for atom in statement.atoms
        for term in (atom.subject, atom.object)
        if term.constant and atom.relation not in hidden
    )
    return " ".join([*(atom.relation for atom in statement.atoms), *values]).casefold()
