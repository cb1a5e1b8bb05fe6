"""Every student ranked by some rules, with the numbers behind each risk."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from core.base.messages import Message, Translate, UserError, untranslated
from core.forecast.cases import Cases
from core.forecast.fitting import Sample
from core.forecast.measures import Trial
from core.forecast.outcome import Outcome, outcome_if_recorded
from core.forecast.question import Records
from core.forecast.scorecard import Numbers, SavedRules, Scorecard
from core.forecast.totals import Totals
from core.records.kinds import TableKind
from core.records.periods import Period, read_period
from core.tables.sheet import some_of

# A rule's row, the number that it tests, and the student's own number.
_Numbers = tuple[int, float, float]

MOST_REASONS = 3
_NO_ROWS, _NO_RULE = -1, -2
# Shares of the students forecast.
_OUTSIDE, _MORE_BLANK = 0.1, 0.25
NOT_SAFE = Message(
    "A low risk does not mean that a student is safe: the rules see only what the records hold. "
    "They show what went together before, not causes."
)


@dataclass(frozen=True, eq=False)
class RiskList:
    """The arrays run from the highest risk down, so a student's rank is their place plus one."""

    rules: SavedRules
    # The term forecast, or "" for cohorts.
    term: str
    students: list[str]
    risk: Numbers
    # A row for each rule: what it tests, and the number behind that if it is a place among peers.
    values: Numbers
    own_numbers: Numbers
    # Whether the rules read ledgers, and these had no row of the student's.
    without_rows: NDArray[np.bool_]
    notices: tuple[Message, ...] = ()
    made: str = ""
    # Of the records that it was made from.
    revision: str = ""

    def __len__(self) -> int:
        return len(self.students)

    @cached_property
    def places(self) -> dict[str, int]:
        return {student: place for place, student in enumerate(self.students)}

    @property
    def title(self) -> Message:
        outcome = self.rules.question.sentence
        if self.term:
            return Message("Risk of “{outcome}” in {term}", outcome=outcome, term=self.term)
        return Message("Risk of “{outcome}”", outcome=outcome)

    def points(self, place: int) -> list[tuple[Message, float]]:
        """Every rule that holds for a student with its weight in log-odds, the heaviest first."""
        return [
            (self._reason(*self._numbers(row, place)), float(self._weights[row, place]))
            for row in self._held(place)
        ]

    def reasons(self, place: int) -> list[Message]:
        return [self._reason(*key) for key in self._main_reasons(place)]

    def reasons_text(self, place: int, translate: Translate = untranslated) -> str:
        return self.reason_texts([place], translate)[0]

    def reason_texts(self, places: Iterable[int], translate: Translate) -> list[str]:
        """Thousands of students share a few hundred reasons, and each is worded once."""
        worded = cache(lambda key: self._reason(*key).render(translate))
        return ["; ".join(map(worded, self._main_reasons(place))) for place in places]

    def trial(self, records: Records) -> Trial | None:
        """How it did, once most of its students' outcomes are recorded."""
        asked = replace(self.rules.question, cohort="", group="", time="", put_in=(), left_out=())
        outcome = outcome_if_recorded(records, asked, self.rules.by_term)
        happened, known = outcome.of(self._term_among(outcome))
        at = np.array([records.college.places.get(student, -1) for student in self.students])
        settled = np.flatnonzero((at >= 0) & known[at]) if len(known) and len(at) else at[:0]
        if 2 * len(settled) <= len(self):
            return None
        students = [self.students[place] for place in settled.tolist()]
        return Trial(students, self.risk[settled], happened[at[settled]], self.term)

    def without(self, student: str) -> Self:
        kept = np.array([each != student for each in self.students], bool)
        return replace(
            self,
            students=[each for each in self.students if each != student],
            risk=self.risk[kept],
            values=self.values[:, kept],
            own_numbers=self.own_numbers[:, kept],
            without_rows=self.without_rows[kept],
        )

    def _held(self, place: int) -> list[int]:
        weights = self._weights[:, place].tolist()
        return sorted((row for row, w in enumerate(weights) if w > 0), key=lambda r: -weights[r])

    def _main_reasons(self, place: int) -> list[_Numbers]:
        """The heaviest, but a new topic comes before a second word on the same one."""
        held = self._held(place)
        leading = {self._topics[row]: row for row in reversed(held)}.values()
        rows = sorted(held, key=lambda row: row not in leading)
        found = [self._numbers(row, place) for row in rows[:MOST_REASONS]]
        if self.without_rows[place]:
            return [(_NO_ROWS, 0.0, 0.0), *found][:MOST_REASONS]
        return found or [(_NO_RULE, 0.0, 0.0)]

    def _numbers(self, row: int, place: int) -> _Numbers:
        return row, self.values.item(row, place), self.own_numbers.item(row, place)

    def _reason(self, row: int, value: float, own: float) -> Message:
        if row == _NO_ROWS:
            return Message("no marks or entries yet, so little is known")
        if row == _NO_RULE:
            return Message("no rule applies, which does not mean that all is well")
        return self.rules.scorecard.rules[row].reason(value, own)

    @cached_property
    def _topics(self) -> list[tuple[str, str]]:
        return [feature.topic for feature in self.rules.scorecard.features]

    def _term_among(self, outcome: Outcome) -> Period | None:
        """A college's own code for the next term is not known until it comes."""
        if not self.term.endswith(" +1"):
            return read_period(self.term)
        before = read_period(self.term.removesuffix(" +1"))
        return next((term for term in outcome.terms if before and term > before), None)

    @cached_property
    def _weights(self) -> Numbers:
        pairs = zip(self.rules.scorecard.rules, self.values, strict=True)
        return np.array([rule.log_odds(row) for rule, row in pairs])


def rank_students(
    records: Records, cases: Cases, rules: SavedRules, learned_from: Sample | None
) -> RiskList:
    now, card = cases.rounds[-1], rules.scorecard
    who = np.flatnonzero(now.to_forecast)
    if not len(who):
        raise UserError(
            "Every student already has a value for {column}, so there is nobody to forecast. "
            "Import the students whose outcome is still blank.",
            column=rules.question.outcome,
        )
    totals = Totals(records, now.moment)
    values = np.array([totals.values(feature)[who] for feature in card.features])
    own = np.array([totals.values(feature.unranked)[who] for feature in card.features])
    students = [records.college.students[student] for student in who.tolist()]
    order = card.order(values, students)
    reads_marks = any(feature.kind is TableKind.RESULTS for feature in card.features)
    return RiskList(
        rules,
        cases.term,
        [students[place] for place in order.tolist()],
        card.risks(values)[order],
        values[:, order],
        own[:, order],
        reads_marks & ~totals.has_rows[who][order],
        tuple(_range_notices(card, values, learned_from)),
    )


def _range_notices(card: Scorecard, values: Numbers, past: Sample | None) -> Iterator[Message]:
    for feature, new in dict(zip(card.features, values, strict=True)).items():
        old = past.values[past.features.index(feature)] if past else new[~np.isnan(new)]
        blank = float(np.isnan(new).mean())
        if blank > _MORE_BLANK + (np.isnan(old).mean() if len(old) else 0):
            yield Message(
                "“{total}” is unknown for {share:.0%} of the students forecast, so their risks may "
                "be wrong. Is a file missing?",
                total=feature.name,
                share=blank,
            )
        elif not np.isnan(old).all():
            low, high = np.nanmin(old), np.nanmax(old)
            if (outside := float(((new < low) | (new > high)).mean())) > _OUTSIDE:
                yield Message(
                    "For {share:.0%} of the students forecast, “{total}” lies outside the range "
                    "learned from, {low:g} to {high:g}. Their risks are less sure.",
                    share=outside,
                    total=feature.name,
                    low=float(low),
                    high=float(high),
                )


def new_group_notices(outcome: Outcome, cases: Cases) -> Iterator[Message]:
    if not (name := outcome.question.group) or cases.term:
        return
    column, now = outcome.records.roster[name], cases.rounds[-1]
    is_new = now.to_forecast & column.filled & ~np.isin(column.codes, column.codes[now.to_learn])
    if is_new.any():
        yield Message(
            "{count:,} of the students forecast have a {column} that no earlier cohort had: "
            "{values}. Their risks are less sure.",
            count=int(is_new.sum()),
            column=name,
            values=some_of([column.texts[code] for code in np.unique(column.codes[is_new])], 8),
        )
