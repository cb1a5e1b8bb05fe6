"""The class that a list prints beside each name."""

from collections import defaultdict

from core.facts import Facts
from core.facts.students import groups
from core.records.college import is_class_heading


def class_names(facts: Facts) -> dict[str, str]:
    """By student. Nobody is placed by a sensitive fact."""
    headed = (code for code, r in enumerate(facts.relations) if is_class_heading(r.name))
    members = max(
        (groups(facts, code) for code in headed),
        key=lambda classes: sum(map(len, classes.values())),
        default={},
    )
    found = defaultdict(list)
    for name, students in members.items():
        for student in students.tolist():
            found[facts.entities[student]].append(name)
    return {student: "; ".join(names) for student, names in found.items()}
