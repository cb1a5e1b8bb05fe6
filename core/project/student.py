"""One student across the whole project: finding them, and all that is known."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.facts import Facts
from core.facts.students import people
from core.project import knowledge
from core.project.evidence import FACT_PARTS, all_facts
from core.project.inference import Inferred, last_run
from core.project.worklist import Filter, open_suggestions
from core.storage.snapshot import Snapshot, derived


@dataclass(frozen=True, eq=False)
class StudentProfile:
    facts: Facts
    # None for a student whom only the question logs know.
    entity: int | None
    # Positions in `facts`: first those about the student, then those that point at them.
    recorded: NDArray[np.intp]
    inferred: Inferred | None
    suggested: NDArray[np.intp]
    mastery: list[knowledge.ConceptMastery]


@derived(*FACT_PARTS, knowledge.COURSES)
def directory(snapshot: Snapshot) -> dict[str, str]:
    """Every student's name, or an empty one, by id."""
    facts, in_logs = all_facts(snapshot), knowledge.students_in_logs(snapshot)
    ids = [*(facts.entities[code] for code in np.flatnonzero(people(facts))), *in_logs]
    names = in_logs | facts.names
    return {student: names.get(student, "") for student in ids}


def find_students(snapshot: Snapshot, query: str) -> list[tuple[str, str]]:
    """Ids and names that hold the query; exact matches first."""
    wanted = query.strip().casefold()
    found = [pair for pair in directory(snapshot).items() if wanted in "\n".join(pair).casefold()]
    return sorted(found, key=lambda pair: wanted not in map(str.casefold, pair))


def student_profile(snapshot: Snapshot, student: str, with_sensitive: bool) -> StudentProfile:
    facts, inferred = all_facts(snapshot), last_run(snapshot)
    entity = facts.entity_code(student)
    shown = ~facts.sensitive | with_sensitive
    about = [np.flatnonzero((codes == entity) & shown) for codes in (facts.subject, facts.object)]
    suggested = np.zeros(0, np.intp)
    if inferred and (code := inferred.result.facts.entity_code(student)) is not None:
        found = inferred.result.suggestions
        theirs = (found.subject == code) | (found.object == code)
        suggested = open_suggestions(snapshot, inferred, Filter())
        suggested = suggested[(theirs & (~found.sensitive | with_sensitive))[suggested]]
    mastery = knowledge.student_mastery(snapshot, student)
    return StudentProfile(facts, entity, np.concatenate(about), inferred, suggested, mastery)
