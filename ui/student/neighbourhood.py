"""A student in the middle of what is recorded and suggested about them."""

from core.facts import Facts
from core.project.student import StudentProfile
from ui.widgets.diagram import Edge, Node, Stroke

_NEIGHBOURS_DRAWN = 60
_STUDENT = "student"


def neighbourhood(profile: StudentProfile) -> tuple[list[list[Node]], list[Edge]]:
    if profile.entity is None:
        return [], []
    facts, student = profile.facts, profile.facts.entities[profile.entity]
    # By the neighbour, the arrow's direction and its stroke: the relations that it stands for.
    ties: dict[tuple[str, bool, Stroke], list[str]] = {}
    labels: dict[str, str] = {}

    def tie(source: Facts, subject: int, relation: int, value: int, stroke: Stroke) -> None:
        outwards = source.entities[subject] == student
        other = value if outwards else subject
        name = source.relations[relation].name
        key = f"{name if source.scope[other] >= 0 else ''}\n{source.entities[other]}"
        if len(labels) < _NEIGHBOURS_DRAWN or key in labels:
            labels[key] = source.label(other)
            ties.setdefault((key, outwards, stroke), []).append(name)

    if profile.inferred:
        result, found = profile.inferred.result, profile.inferred.result.suggestions
        for row in profile.suggested:
            codes = found.subject[row], found.relation[row], found.object[row]
            tie(result.facts, *codes, Stroke.INFERRED)
    for row in profile.recorded:
        tie(facts, facts.subject[row], facts.relation[row], facts.object[row], Stroke.RECORDED)
    edges = [
        Edge(*((_STUDENT, key) if outwards else (key, _STUDENT)), ", ".join(names), stroke)
        for (key, outwards, stroke), names in ties.items()
    ]
    others = [Node(key, text) for key, text in labels.items()]
    return [others[1::2], [Node(_STUDENT, facts.label(profile.entity), True)], others[::2]], edges
