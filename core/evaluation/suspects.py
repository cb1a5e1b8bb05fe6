"""Records to check: those that the approved rules contradict, and second values."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

import numpy as np
from numpy.typing import NDArray

from core.base.messages import Message, Translate, untranslated
from core.base.progress import Progress
from core.evaluation.odds import makes_others_doubtful
from core.facts import Facts
from core.facts.statistics import HOLDS_FROM, RelationStatistics, roster_rows, statistics_of
from core.inference.examples import Lesson, group_sizes
from core.inference.graph import Knowledge
from core.inference.holdout import hold_out
from core.inference.kernels import PER_RULE, SENSITIVE
from core.inference.learning import LOW_PRICE, learn
from core.inference.reasons import ReasonWriter
from core.inference.result import Doubt, RecordsToCheck
from core.inference.scoring import learned_logits, probabilities
from core.inference.settings import Weights
from core.inference.tasks import Task, TaskMaker, with_heads
from core.inference.votes import Votes, collect_votes, first_rule_column
from core.rules.matching import ABSENT
from core.rules.rule_set import RuleSet
from core.rules.sentence import fact_sentence

# A record is doubted when a rule of this strength gives another value, and all the rules together
# make that value this likely.
_STRONG_FROM = 0.8
_SURE_FROM = 0.95
# Second values are slips only where they are this rare, unless the user allows just one.
_FEW_SLIPS, _SLIP_SHARE = 10, 0.02
_MOST_RULES = 150
_MOST_LEARNED_FROM = 2000


@dataclass(frozen=True, eq=False)
class _Found:
    fact: NDArray
    doubt: NDArray | int
    other_subject: NDArray | int
    other_object: NDArray | int
    score: NDArray | float
    rule: NDArray | int
    sensitive: NDArray


def records_to_check(
    facts: Facts, rules: RuleSet, progress: Progress | None = None
) -> RecordsToCheck:
    progress = progress or Progress()
    stage = Message("Looking for records to check")
    progress.report(stage, 0.0)
    facts = with_heads(facts, rules)
    rows = roster_rows(facts)
    profiles = [statistics_of(facts, code, rows) for code in range(len(facts.relations))]
    single = {profile.code: profile for profile in profiles if profile.one_value}
    maker = TaskMaker(facts, rules, Weights.LEARNED, progress)
    tasks = [task for code in single if (task := _with_strong_rules(maker.task(code)))]
    knowledge = Knowledge(facts, joined=maker.planner.joined, progress=progress)
    found = [_Found(np.zeros(0, int), 0, 0, 0, 0.0, 0, np.zeros(0, bool))]
    found += _against_written_rules(knowledge, rules, single)
    found += (_second_values(facts, profile) for profile in single.values())
    for done, task in enumerate(tasks):
        progress.report(stage, done / len(tasks))
        found += _SecondOpinion(knowledge, task, progress).contradicted()
    columns = {
        field.name: np.concatenate(
            [np.broadcast_to(getattr(f, field.name), f.fact.shape) for f in found]
        )
        for field in fields(_Found)
    }
    # One line for each record, with its surest doubt.
    order = np.lexsort((columns["fact"], -columns["score"]))
    order = order[np.sort(np.unique(columns["fact"][order], return_index=True)[1])]
    fact = columns["fact"][order]
    return RecordsToCheck(
        facts,
        rules,
        fact=fact.astype(np.int32),
        doubt=columns["doubt"][order].astype(np.int8),
        other_subject=columns["other_subject"][order].astype(np.int32),
        other_object=columns["other_object"][order].astype(np.int32),
        score=columns["score"][order],
        rule=columns["rule"][order].astype(np.int32),
        sensitive=columns["sensitive"][order] | facts.sensitive[fact],
    )


def doubt_reasons(
    records: RecordsToCheck, indices: NDArray, translate: Translate = untranslated
) -> list[str]:
    """A line for each of these records. Nothing is masked."""
    facts, indices = records.facts, np.asarray(indices, np.intp)
    fact, doubt, rule = records.fact[indices], records.doubt[indices], records.rule[indices]
    forbidden, ruled = doubt == Doubt.FORBIDDEN, rule >= 0
    subject = np.where(forbidden, facts.subject[fact], records.other_subject[indices])
    object_ = np.where(forbidden, facts.object[fact], records.other_object[indices])
    grounds = np.full(len(indices), "", object)
    writer = ReasonWriter(Knowledge(facts), records.rules, translate)
    grounds[ruled] = writer.lines(rule[ruled], subject[ruled], object_[ruled])
    lines = []
    for row, kind in enumerate(doubt.tolist()):
        name = facts.relations[facts.relation[fact[row]]].name
        other = fact_sentence(facts.label(subject[row]), name, facts.label(object_[row]), translate)
        if kind == Doubt.SECOND_VALUE:
            line = Message(
                "Only one value is allowed, but another record says that {fact}", fact=other
            )
        elif kind == Doubt.FORBIDDEN:
            line = Message("A written rule rules this out, because {facts}", facts=grounds[row])
        else:
            line = Message(
                "The rules say that {fact}, because {facts}", fact=other, facts=grounds[row]
            )
        lines.append(line.render(translate))
    return lines


def _with_strong_rules(task: Task) -> Task | None:
    strength = task.ballot.strength
    if strength.max(initial=0) < _STRONG_FROM:
        return None
    # Rules of one condition speak for the recorded value too, so they go before combinations.
    rank = np.where(task.ballot.combines_values & (strength < _STRONG_FROM), 0, strength)
    return task.narrowed(np.sort(np.argsort(-rank, kind="stable")[:_MOST_RULES]))


def _cells(facts: Facts, profile: RelationStatistics) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """The positions of a relation's facts, and their anchors."""
    span = facts.span(profile.code)
    rows = span.start + np.flatnonzero(facts.truth[span] >= HOLDS_FROM)
    return rows, profile.turned(facts.subject[rows], facts.object[rows])[0]


def _only_fact(facts: Facts, profile: RelationStatistics) -> NDArray[np.intp]:
    """For each entity, the position of its one fact of the relation, or ABSENT."""
    rows, anchor = _cells(facts, profile)
    position = np.full(len(facts.entities), ABSENT)
    position[anchor] = np.where(np.bincount(anchor)[anchor] == 1, rows, ABSENT)
    return position


def _second_values(facts: Facts, profile: RelationStatistics) -> _Found:
    rows, anchor = _cells(facts, profile)
    order = np.lexsort((facts.row[rows], facts.origin[rows], anchor))
    again = np.flatnonzero(np.diff(anchor[order]) == 0)
    is_stated = facts.relations[profile.code].one_value
    if not is_stated and len(again) > max(_FEW_SLIPS, _SLIP_SHARE * len(rows)):
        again = again[:0]
    first, second = rows[order[again]], rows[order[again + 1]]
    score = 1.0 if is_stated else _SURE_FROM
    ends = facts.subject[first], facts.object[first]
    return _Found(second, Doubt.SECOND_VALUE, *ends, score, -1, facts.sensitive[first])


def _against_written_rules(
    knowledge: Knowledge, rules: RuleSet, single: dict[int, RelationStatistics]
) -> Iterator[_Found]:
    """Records that a rule forbids, or whose place a rule that always holds gives to another."""
    facts, matcher = knowledge.facts, knowledge.matcher
    for number, weighted in enumerate(rules.written, rules.mined_count):
        rule, hard = weighted.rule, weighted.weight is None
        profile = single.get(facts.relation_code(rule.head.relation))  # type: ignore[arg-type]
        forbids = rule.head.negated and (hard or (weighted.weight or 0) >= _STRONG_FROM)
        if not rule.body or not (forbids or (hard and profile)):
            continue
        joined = replace(rule, body=(*rule.body, rule.head.opposite())) if forbids else rule
        for matches in matcher.blocks(joined):
            ends: tuple = matcher.ends(rule.head, matches)
            fact = matcher.find(rule.head, matches)
            if profile and not forbids:
                recorded = _only_fact(facts, profile)[profile.turned(*ends)[0]]
                fact = np.where(fact == ABSENT, recorded, ABSENT)
            broken = (fact != ABSENT) & (matcher.truth(joined, matches) >= HOLDS_FROM)
            yield _Found(
                fact[broken],
                Doubt.FORBIDDEN if forbids else Doubt.CONTRADICTED,
                -1 if forbids else ends[0][broken],
                -1 if forbids else ends[1][broken],
                1.0 if hard else _SURE_FROM,
                number,
                knowledge.flags_of(joined, matches)[broken] & SENSITIVE > 0,
            )


class _SecondOpinion:
    """Hides each cell of a one-value relation in turn, and asks what the other records make it."""

    def __init__(self, knowledge: Knowledge, task: Task, progress: Progress) -> None:
        self.knowledge, self.task, self.progress = knowledge, task, progress
        self.facts, self.profile = knowledge.facts, task.profile
        self.position = _only_fact(self.facts, self.profile)
        self.holdout = hold_out(self.facts, (), seed=0)
        self.first_rule = first_rule_column(len(self.facts.relations))

    def contradicted(self) -> Iterator[_Found]:
        anchors = np.flatnonzero(self.position != ABSENT)
        sample = anchors[np.argsort(self.holdout.lot[anchors])[:_MOST_LEARNED_FROM]]
        if not (lessons := [self._lesson(votes) for votes in self._votes(self.task, sample)]):
            return
        learned = learn(self.task, Lesson.joined(lessons), 1.0, [LOW_PRICE], self.progress)
        ballot = learned.task.ballot
        _, holders = self.profile.turned(*self.knowledge.value_counts(self.profile.code))
        base_rate = holders / self.profile.size
        for votes in self._votes(learned.task, anchors):
            logit, _ = learned_logits(votes, learned.weights[:-1], self.holdout, self.first_rule)
            score = probabilities(logit, votes, one_value=True)
            sure = (score >= _SURE_FROM) & makes_others_doubtful(score, base_rate[votes.other])
            rows = np.flatnonzero(sure & ~self._is_recorded(votes))
            if not len(rows):
                continue
            voted = votes.matrix[rows][:, self.first_rule :: PER_RULE].toarray() * ballot.strength
            strong = voted.max(axis=1) >= _STRONG_FROM
            rows, rule = rows[strong], ballot.number[voted.argmax(axis=1)[strong]]
            anchor = votes.anchor[rows]
            subject, object_ = self.profile.turned(anchor, votes.other[rows])
            sensitive = np.isin(anchor, votes.anchor[votes.sensitive])
            yield _Found(
                self.position[anchor],
                Doubt.CONTRADICTED,
                subject,
                object_,
                score[rows],
                rule,
                sensitive,
            )

    def _votes(self, task: Task, anchors: NDArray) -> Iterator[Votes]:
        question = task.question._replace(second_opinion=True)
        return collect_votes(self.knowledge, question, anchors, self.progress)

    def _is_recorded(self, votes: Votes) -> NDArray[np.bool_]:
        _, other = self.profile.turned(self.facts.subject, self.facts.object)
        return other[self.position[votes.anchor]] == votes.other

    def _lesson(self, votes: Votes) -> Lesson:
        sizes = group_sizes(votes.anchor)
        part = self.holdout.part_of(votes.anchor[np.cumsum(sizes) - 1])
        each = np.ones(len(sizes))
        return Lesson(votes.matrix, self._is_recorded(votes), sizes, each, part, each > 0)
