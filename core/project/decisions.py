"""What people have decided about single facts. Kept as text, so it outlives imports and runs."""

from collections.abc import Iterable, Sequence

from core.base.messages import Message, UserError
from core.facts import Basis
from core.facts.decision import Decision, Triple
from core.storage.snapshot import Edit, Part, Snapshot

Decisions = tuple[Decision, ...]

CONFIRMED: Part[Decisions] = Part("confirmed", Decisions, ())
DISMISSED: Part[Decisions] = Part("dismissed", Decisions, ())
# Facts typed in by hand, and recorded facts that were struck out.
CORRECTED: Part[Decisions] = Part("corrected", Decisions, ())
STRUCK_OUT: Part[Decisions] = Part("struck_out", Decisions, ())
# Doubted records that someone has checked and found right.
FOUND_RIGHT: Part[Decisions] = Part("found_right", Decisions, ())

ADDED_FACTS = {Basis.CONFIRMED: CONFIRMED, Basis.CORRECTED: CORRECTED}
DECISION_PARTS = (CONFIRMED, DISMISSED, CORRECTED, STRUCK_OUT, FOUND_RIGHT)


def triples(decisions: Iterable[Decision]) -> list[Triple]:
    return [decision.triple for decision in decisions]


def confirm(snapshot: Snapshot, decisions: Sequence[Decision]) -> Edit:
    name = Message("Confirm {count:,} {count:suggestion|suggestions}", count=len(decisions))
    return Edit(name, _moved(snapshot, {CONFIRMED: decisions}))


def dismiss(snapshot: Snapshot, decisions: Sequence[Decision]) -> Edit:
    name = Message("Dismiss {count:,} {count:suggestion|suggestions}", count=len(decisions))
    return Edit(name, _moved(snapshot, {DISMISSED: decisions}))


def reopen(snapshot: Snapshot, decisions: Sequence[Decision]) -> Edit:
    name = Message("Take back {count:,} {count:decision|decisions}", count=len(decisions))
    return Edit(name, _moved(snapshot, {None: decisions}))


def find_right(snapshot: Snapshot, decisions: Sequence[Decision]) -> Edit:
    name = Message("Mark {count:,} {count:record|records} as right", count=len(decisions))
    return Edit(name, {FOUND_RIGHT: tuple(dict.fromkeys((*snapshot[FOUND_RIGHT], *decisions)))})


def correct(snapshot: Snapshot, wrong: Decision, right: Decision | None) -> Edit:
    """Strike out a fact, and put any right one in its place. The imported file is left as it is."""
    if right and not right.object:
        raise UserError("Type or choose the right value.")
    struck, added = [wrong] if wrong != right else [], [right] if right else []
    return Edit(
        Message("Correct a record"), _moved(snapshot, {STRUCK_OUT: struck, CORRECTED: added})
    )


def _moved(
    snapshot: Snapshot, arrivals: dict[Part[Decisions] | None, Sequence[Decision]]
) -> dict[Part[Decisions], Decisions]:
    """A fact has one decision at a time. Parts that stay the same are left out."""
    moving = {decision.triple for decisions in arrivals.values() for decision in decisions}
    values = {
        part: (*(v for v in snapshot[part] if v.triple not in moving), *arrivals.get(part, ()))
        for part in DECISION_PARTS
    }
    return {part: decisions for part, decisions in values.items() if decisions != snapshot[part]}
