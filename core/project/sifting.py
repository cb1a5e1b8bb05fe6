"""What is left of each stored part after a sieve. Erasing and handing over both go through here.

A part that `SIFTERS` lacks is in no copy, and a test fails until it is given a line there.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from core.base.progress import Progress
from core.facts import Facts, ValueKind
from core.facts.decision import Decision
from core.facts.mentions import names_staff
from core.forecast.measures import Trial
from core.forecast.risk_list import RiskList
from core.importing.quizzes.sheets import AnswerSheet
from core.importing.sieve import Sieve
from core.project import consent, forecast, inference, knowledge, mining, records
from core.project.appearances import quiz_students
from core.project.decisions import DECISION_PARTS
from core.project.evidence import all_facts
from core.project.labels import LABELS
from core.project.notes import NOTES
from core.project.policies import POLICIES, try_policy
from core.project.rulebook import RULEBOOK
from core.project.sifted_records import sifted_sources
from core.project.views import VIEWS, saved_views
from core.records.overview import View
from core.review.rulebook import constants_of
from core.rules.arithmetic import relations_of
from core.rules.syntax import parse_statement
from core.storage.snapshot import Edit, Part, Snapshot

Ranking = TypeVar("Ranking", RiskList, Trial)
# A band or a limit, such as 2.7–<3 or ≥120.
_NUMERIC = re.compile(r"[-–<>≤≥=.\d ]+")


@dataclass(frozen=True, eq=False)
class Sifting:
    before: Snapshot
    sieve: Sieve
    progress: Progress

    @cached_property
    def sources(self) -> dict[Part, object]:
        return sifted_sources(self.before, self.sieve, self.progress)

    @cached_property
    def courses(self) -> dict[str, knowledge.Course]:
        return dict(_courses(self))

    @cached_property
    def facts(self) -> Facts:
        """What the records and quizzes that stay say."""
        values = {**self.sources, knowledge.SENT: _sent(self, self.before[knowledge.SENT])}
        settings: tuple[Part[Any], ...] = (records.RELATION_CHOICES, records.RECORD_SETTINGS)
        for part in settings:
            values[part] = SIFTERS[part](self, self.before[part])
        return all_facts(Snapshot().after(Edit(None, values)))

    @cached_property
    def texts(self) -> set[str]:
        """Every value that the rows which stay have."""
        rows: Any = self.sources[records.SOURCE_ROWS]
        cells = (text for sheets in rows.values() for sheet in sheets for text in sheet.texts)
        return {*self.facts.entities, *cells}

    def allows(self, value: str, is_link: bool = True) -> bool:
        """Whether a rule or a decision may have this value. A copy must have it in its records."""
        sieve = self.sieve
        is_named = sieve.is_leaving(value) if is_link else sieve.leaving.are_mentioned_in(value)
        is_known = not sieve.for_copy or value in self.texts or _NUMERIC.fullmatch(value)
        return bool(is_known) and not is_named

    def allows_value(self, relation: str, value: str) -> bool:
        if names_staff(relation) and (not self.sieve.for_copy or value in self.texts):
            return not self.sieve.leaving.has_id(value)
        facts = all_facts(self.before)
        code = facts.relation_code(relation)
        return self.allows(value, code is None or facts.relations[code].kind is ValueKind.LINK)


Sifter = Callable[[Sifting, Any], Any]
"""From a part's value to what is left of it."""


def sifted(snapshot: Snapshot, sieve: Sieve, progress: Progress) -> dict[Part[Any], Any]:
    sifting, values = Sifting(snapshot, sieve, progress), {}
    for part, sift in SIFTERS.items():
        progress.check()
        if part.name in snapshot.versions or part is records.EARLIER_SECRETS:
            values[part] = sift(sifting, snapshot[part])
    return values


def _source_part(part: Part) -> Sifter:
    return lambda sifting, _: sifting.sources[part]


def _dropped(_: Sifting, __: object) -> None:
    """A result holds a copy of the records that it was made from."""


def _history(sifting: Sifting, entries: tuple) -> tuple:
    """It stays with its project."""
    return () if sifting.sieve.for_copy else sifting.sieve.masked(entries)


def _settings(part: Part) -> Sifter:
    def sift(sifting: Sifting, settings: Any) -> Any:
        lost = sifting.sieve.for_copy and any(
            sifting.facts.relation_code(name) is None for name in settings.targets
        )
        return settings if sifting.sieve.passes(settings) and not lost else part.default

    return sift


def _relation_choices(sifting: Sifting, chosen: records.RelationChoices) -> records.RelationChoices:
    return {name: choice for name, choice in chosen.items() if sifting.sieve.passes(name)}


def _remembered(sifting: Sifting, remembered: tuple) -> tuple:
    return () if sifting.sieve.for_copy else sifting.sieve.passing(remembered)


def _record_settings(sifting: Sifting, settings: Any) -> Any:
    return replace(settings, own_totals=sifting.sieve.passing(settings.own_totals))


def _earlier_secrets(sifting: Sifting, _: frozenset[str]) -> frozenset[str]:
    """A column may have gone with the rows."""
    return frozenset(sifting.sieve.passing(sifting.sieve.secrets))


def _mined(sifting: Sifting, mined: mining.Mined | None) -> mining.Mined | None:
    """Their counts are of all students, so a copy takes only the verdicts."""
    if mined is None or sifting.sieve.for_copy:
        return None
    rules = mined.result.rules
    named = np.flatnonzero([sifting.sieve.is_leaving(text) for text in rules.constants])
    rest = rules.select(np.flatnonzero(~np.isin(rules.atoms[:, :, 1:], named).any(axis=(1, 2))))
    # The other constants keep their codes.
    constants = ["" if code in named else text for code, text in enumerate(rules.constants)]
    result = replace(mined.result, rules=replace(rest, constants=constants))
    return replace(mined, result=result)


def _rulebook(sifting: Sifting, book: Any) -> Any:
    def stays(key: str) -> bool:
        statement = book.written[key].statement() if key in book.written else parse_statement(key)
        values = {(a.relation, a.object) for a in statement.atoms if a.object.constant}
        others = constants_of(statement) - (
            {t for _, t in values} - {a.subject for a in statement.atoms}
        )
        return (
            sifting.sieve.passes(list(relations_of(statement)))
            and all(sifting.allows_value(relation, term.name) for relation, term in values)
            and all(sifting.allows(term.name) for term in others)
        )

    keys = {*book.approved, *book.rejected, *book.written, *book.pinned}
    return book.without([key for key in keys if not stays(key)])


def _policies(sifting: Sifting, policies: tuple) -> tuple:
    kept = sifting.sieve.passing(policies)
    if sifting.sieve.with_sensitive:
        return kept
    return tuple(each for each in kept if not try_policy(sifting.before, each).sensitive)


def _decisions(sifting: Sifting, decisions: tuple[Decision, ...]) -> tuple[Decision, ...]:
    sieve = sifting.sieve

    def stays(decision: Decision) -> bool:
        is_theirs = sieve.keeps(decision.subject)
        if not is_theirs or (decision.sensitive and not sieve.with_sensitive):
            return False
        facts = all_facts(sifting.before)
        code = facts.relation_code(decision.relation)
        is_link = code is None or facts.relations[code].kind is ValueKind.LINK
        is_staff = names_staff(decision.relation) and sieve.leaving.has_name(decision.object)
        is_named = (
            sieve.is_leaving(decision.object) if is_link else not sieve.passes(decision.object)
        )
        return sieve.passes(decision.relation) and (is_staff or not is_named)

    def may_be_told(reason: str) -> bool:
        withheld = (name for name in sieve.secrets if sieve.withholds(name))
        return sieve.passes(reason) and not any(name in reason for name in withheld)

    kept = filter(stays, decisions)
    return tuple(each if may_be_told(each.reason) else replace(each, reason="") for each in kept)


def _courses(sifting: Sifting) -> Iterator[tuple[str, knowledge.Course]]:
    snapshot, sieve = sifting.before, sifting.sieve
    for key, course in snapshot[knowledge.COURSES].items():
        sheets = [_answers(sieve, *pair) for pair in quiz_students(snapshot, key)]
        if tuple(sheets) == course.sheets and not sieve.for_copy:
            revision = course.revision or snapshot.revision(knowledge.COURSES)
            yield key, replace(course, revision=revision, name=sieve.masked(course.name))
            continue
        ids = {
            old: new
            for before, after in zip(course.sheets, sheets, strict=True)
            for old, new in zip(before.question_ids, after.question_ids, strict=True)
            if len(after)
        }
        rest = course.revised(
            name=sieve.masked(course.name),
            sheets=tuple(filter(len, sheets)),
            tables=tuple(
                replace(table, place=sieve.masked(table.place)) for table in course.tables
            ),
            changes={ids[q]: change for q, change in course.changes.items() if q in ids},
        )
        if rest.sheets or not sieve.for_copy:
            yield key, rest


def _answers(sieve: Sieve, sheet: AnswerSheet, students: list[str]) -> AnswerSheet:
    people = zip(students, sheet.students, sheet.names, strict=True)
    kept = [
        sieve.keeps(who, "" if written == name else written, name) for who, written, name in people
    ]
    rest = sheet if all(kept) else sheet.of_students(np.array(kept, bool))
    # A file, and so a quiz, may be named after a student, and an answer may name one.
    titles, answers = (rest.place, rest.quiz, rest.quizzes), rest.chosen and rest.chosen.texts
    if sieve.masked((titles, answers)) == (titles, answers):
        return rest
    place, quiz, quizzes = sieve.masked(titles)
    return replace(rest, place=place, quiz=quiz, quizzes=quizzes, chosen=sieve.masked(rest.chosen))


def _trained(sifting: Sifting, models: dict[str, knowledge.Trained] | None) -> dict:
    """A model holds no one's id or answers, but has learnt from everyone."""
    return {
        key: trained
        for key, trained in ({} if sifting.sieve.for_copy else models or {}).items()
        if key in sifting.courses
        and sifting.courses[key].sheets
        and sifting.sieve.passes(trained.model.syllabus.questions)
    }


def _sent(sifting: Sifting, sent: dict | None) -> dict:
    rest = {
        key: each.without_students({s for s in each.mastery.students if not sifting.sieve.keeps(s)})
        for key, each in (sent or {}).items()
        if sifting.sieve.passes(each.names)
    }
    return {key: each for key, each in rest.items() if each.mastery.students}


def _labels(sifting: Sifting, labels: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
    return {
        column: {
            code: label
            for code, label in typed.items()
            if sifting.allows_value(column, code)
            and (names_staff(column) or sifting.sieve.passes(label))
        }
        for column, typed in labels.items()
        if sifting.sieve.passes(column)
    }


def _notes(sifting: Sifting, notes: tuple) -> tuple:
    sieve = sifting.sieve
    return tuple(
        replace(note, text=sieve.masked(note.text))
        for note in (notes if sieve.with_notes else ())
        if sieve.keeps(note.student) and (sieve.with_sensitive or not note.sensitive)
    )


def _views(sifting: Sifting, _: tuple[View, ...]) -> tuple[View, ...]:
    """A filter may name a student as a value, as someone's roommate."""
    sieve = sifting.sieve

    def sift(view: View) -> View:
        filters = (
            replace(f, values=f.values and tuple(v for v in f.values if sifting.allows(v, False)))
            for f in view.filters
        )
        columns = view.columns and sieve.passing(view.columns)
        return replace(view, name=sieve.masked(view.name), columns=columns, filters=tuple(filters))

    return sieve.passing(map(sift, saved_views(sifting.before, sieve.with_sensitive)))


def _proposal(sifting: Sifting, proposal: forecast.Proposal | None) -> forecast.Proposal | None:
    """Its rules and counts name nobody, unless a column's value is a student."""
    sieve = sifting.sieve
    if proposal is None or sieve.for_copy or not sieve.passes(proposal.rules):
        return None
    trial = proposal.trial and _without_leavers(sieve, proposal.trial)
    return sieve.masked(replace(proposal, trial=trial))


def _risk_lists(sifting: Sifting, lists: tuple[RiskList, ...]) -> tuple[RiskList, ...]:
    """A rank among all students would be untrue in a copy."""
    sieve = sifting.sieve
    kept = (each for each in lists if not sieve.for_copy and sieve.passes(each.rules))
    return sieve.masked(tuple(filter(len, (_without_leavers(sieve, each) for each in kept))))


def _without_leavers(sieve: Sieve, ranking: Ranking) -> Ranking:
    for student in ranking.students:
        ranking = ranking if sieve.keeps(student) else ranking.without(student)
    return ranking


SIFTERS: dict[Part[Any], Sifter] = {
    **{p: _source_part(p) for p in (records.SOURCES, records.SOURCE_ROWS, records.SOURCE_FACTS)},
    records.RELATION_CHOICES: _relation_choices,
    records.REMEMBERED: _remembered,
    records.RECORD_SETTINGS: _record_settings,
    records.EARLIER_SECRETS: _earlier_secrets,
    mining.MINING_SETTINGS: _settings(mining.MINING_SETTINGS),
    mining.MINED: _mined,
    RULEBOOK: _rulebook,
    POLICIES: _policies,
    inference.INFERENCE_SETTINGS: _settings(inference.INFERENCE_SETTINGS),
    inference.INFERRED: _dropped,
    inference.QUALITY: _dropped,
    **dict.fromkeys(DECISION_PARTS, _decisions),
    knowledge.COURSES: lambda sifting, _: sifting.courses,
    knowledge.TRAINED: _trained,
    knowledge.OLD_CHANCES: _dropped,
    knowledge.SENT: _sent,
    LABELS: _labels,
    NOTES: _notes,
    VIEWS: _views,
    forecast.PROPOSAL: _proposal,
    forecast.RISK_LISTS: _risk_lists,
    consent.CONSENTS: _history,
    consent.EXPORTS: _history,
}
