"""The Knowledge tab's parts: the logs, the model, its estimates, and what went to the records."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.base.messages import Message, Translate, UserError
from core.base.progress import Progress
from core.facts import Facts
from core.importing.quizzes.combine import CombinedLog, combine
from core.importing.quizzes.sheets import AnswerSheet, ConceptTable, Place, identified
from core.storage.snapshot import Edit, Part, Snapshot, derived
from core.tracing.mastery import Mastery, class_mastery, rows_of
from core.tracing.model import TracingModel
from core.tracing.soft_facts import FactNames, fact_names, mastery_facts

Source = AnswerSheet | ConceptTable


@dataclass(frozen=True, eq=False)
class Logs:
    # In the order in which they were answered, where they have no times.
    sheets: tuple[AnswerSheet, ...] = ()
    tables: tuple[ConceptTable, ...] = ()

    @property
    def sources(self) -> tuple[Source, ...]:
        return (*self.sheets, *self.tables)

    @classmethod
    def of(cls, sources: Sequence[Source]) -> "Logs":
        return cls(
            tuple(source for source in sources if isinstance(source, AnswerSheet)),
            tuple(source for source in sources if isinstance(source, ConceptTable)),
        )


@dataclass(frozen=True, eq=False)
class Trained:
    model: TracingModel
    logs_revision: str


@dataclass(frozen=True, eq=False)
class SentMastery:
    """A copy, so that the records change only when the user sends again."""

    mastery: Mastery
    names: FactNames


@dataclass(frozen=True)
class ConceptMastery:
    concept: str
    chance: float
    answers: int
    right: int


LOGS: Part[Logs] = Part("logs", Logs, Logs())
TRAINED: Part[Trained | None] = Part("tracing_model", Trained | None, None)
# Every edit of the logs or the model renews it, so it is never out of date.
MASTERY: Part[Mastery | None] = Part("mastery", Mastery | None, None)
SENT: Part[SentMastery | None] = Part("sent_mastery", SentMastery | None, None)


@derived(LOGS)
def combined_log(snapshot: Snapshot) -> CombinedLog:
    """All sheets as one log. A long one takes a second, so ask in a worker first."""
    return combine(snapshot[LOGS].sheets, snapshot[LOGS].tables)


@derived(SENT)
def sent_facts(snapshot: Snapshot) -> Facts:
    sent = snapshot[SENT]
    return mastery_facts(sent.mastery, sent.names) if sent else Facts.from_triples([])


def student_mastery(snapshot: Snapshot, student: str) -> list[ConceptMastery]:
    """The concepts that a student has answers on, weakest first. It runs no model."""
    mastery = snapshot[MASTERY]
    if mastery is None or student not in mastery.students:
        return []
    row = mastery.students.index(student)
    chance, answers, right = mastery.chance[row], mastery.answers[row], mastery.right[row]
    return [
        ConceptMastery(mastery.concepts[c], float(chance[c]), int(answers[c]), int(right[c]))
        for c in np.argsort(chance, kind="stable").tolist()
        if answers[c]
    ]


def model_is_out_of_date(snapshot: Snapshot) -> bool:
    """The estimates then include the new answers, but the model has not learnt from them."""
    trained = snapshot[TRAINED]
    return trained is not None and trained.logs_revision != snapshot.revision(LOGS)


def sent_is_out_of_date(snapshot: Snapshot) -> bool:
    sent, now = snapshot[SENT], snapshot[MASTERY]
    if sent is None or now is None:
        return sent is not None
    then = sent.mastery
    same_cells = (then.students, then.concepts) == (now.students, now.concepts)
    return not (same_cells and np.array_equal(then.chance, now.chance))


def add_sources(
    snapshot: Snapshot, added: Sequence[Source], replaced: Sequence[Place], progress: Progress
) -> Edit:
    """A source whose place is among `replaced` takes the position of the one it replaces."""
    sources = list(snapshot[LOGS].sources)
    for source in added:
        places = [known.place for known in sources]
        if source.place in replaced and source.place in places:
            sources[places.index(source.place)] = source
        else:
            sources.append(replace(source, place=_free_place(source.place, places)))
    name = Message("Add “{file}”", file=added[0].place.file)
    return _with_sources(snapshot, name, sources, progress)


def _free_place(place: Place, taken: list[Place]) -> Place:
    """Platforms give every week's download the same name."""
    copies = (replace(place, file=f"{place.file} ({n + 2})") for n in range(len(taken)))
    return next(free for free in (place, *copies) if free not in taken)


def remove_source(snapshot: Snapshot, place: Place, progress: Progress) -> Edit:
    kept = [source for source in snapshot[LOGS].sources if source.place != place]
    return _with_sources(snapshot, Message("Remove “{file}”", file=str(place)), kept, progress)


def move_sheet(snapshot: Snapshot, place: Place, steps: int, progress: Progress) -> Edit:
    """Without times, the order of the sheets is the order of the answers."""
    sources = list(snapshot[LOGS].sources)
    if place in (places := [source.place for source in sources]):
        position = places.index(place)
        sources.insert(max(position + steps, 0), sources.pop(position))
    return _with_sources(snapshot, Message("Change the order of the quizzes"), sources, progress)


def set_pass_share(snapshot: Snapshot, place: Place, share: float, progress: Progress) -> Edit:
    logs = snapshot[LOGS]
    sheets = [
        replace(sheet, pass_share=share) if sheet.place == place else sheet for sheet in logs.sheets
    ]
    name = Message("Change the pass mark")
    return _with_sources(snapshot, name, [*sheets, *logs.tables], progress)


def _with_sources(
    snapshot: Snapshot, name: Message, sources: Sequence[Source], progress: Progress
) -> Edit:
    logs, trained = Logs.of(sources), snapshot[TRAINED]
    if trained is None or not logs.sheets:
        return Edit(name, {LOGS: logs, TRAINED: None, MASTERY: None})
    log = combine(logs.sheets, logs.tables, progress).log
    return Edit(name, {LOGS: logs, MASTERY: class_mastery(trained.model, log, progress)})


def keep_model(snapshot: Snapshot, model: TracingModel, progress: Progress) -> Edit:
    """Store a model that was trained on this snapshot's log, with its estimates."""
    mastery = class_mastery(model, combined_log(snapshot).log, progress)
    trained = Trained(model, snapshot.revision(LOGS))
    return Edit(Message("Train the model"), {TRAINED: trained, MASTERY: mastery})


def send_to_records(snapshot: Snapshot, translate: Translate) -> Edit:
    """The relations keep the names that they first got, since rules refer to them."""
    mastery, earlier = snapshot[MASTERY], snapshot[SENT]
    if mastery is None:
        raise UserError("There is no mastery to send yet. Train the model first.")
    sent = SentMastery(mastery, earlier.names if earlier else fact_names(translate))
    return Edit(Message("Send mastery to the records"), {SENT: sent})


def withdraw_from_records() -> Edit:
    return Edit(Message("Take mastery out of the records"), {SENT: None})


def has_student(snapshot: Snapshot, student: str) -> bool:
    sent = snapshot[SENT]
    in_logs = any(student in sheet.students for sheet in snapshot[LOGS].sheets)
    return in_logs or (sent is not None and student in sent.mastery.students)


def without_student(snapshot: Snapshot, student: str) -> dict[Part, object]:
    """New values for every part that holds a student. The model holds no one's id or answers."""
    if not has_student(snapshot, student):
        return {}
    logs, mastery, sent = snapshot[LOGS], snapshot[MASTERY], snapshot[SENT]
    sheets = tuple(
        filter(len, (sheet.without_student(student) for sheet in identified(logs.sheets)))
    )
    return {
        LOGS: replace(logs, sheets=sheets),
        TRAINED: snapshot[TRAINED] if sheets else None,
        MASTERY: _without_row(mastery, student) if mastery and sheets else None,
        SENT: sent and replace(sent, mastery=_without_row(sent.mastery, student)),
    }


def _without_row(mastery: Mastery, student: str) -> Mastery:
    return rows_of(mastery, [row for row, other in enumerate(mastery.students) if other != student])
