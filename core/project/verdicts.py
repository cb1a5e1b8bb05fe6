"""What people have decided about single facts. Kept as text, so it outlives imports and runs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.facts import Basis
from core.messages import Message, UserError
from core.project.snapshot import Edit, Part, Snapshot

Triple = tuple[str, str, str]


@dataclass(frozen=True)
class Verdict:
    subject: str
    relation: str
    object: str
    sensitive: bool = False

    @property
    def triple(self) -> Triple:
        return self.subject, self.relation, self.object


Verdicts = tuple[Verdict, ...]

CONFIRMED: Part[Verdicts] = Part("confirmed", Verdicts, ())
DISMISSED: Part[Verdicts] = Part("dismissed", Verdicts, ())
# Facts typed in by hand, and recorded facts that were struck out.
CORRECTED: Part[Verdicts] = Part("corrected", Verdicts, ())
STRUCK_OUT: Part[Verdicts] = Part("struck_out", Verdicts, ())
# Doubted records that someone has checked and found right.
FOUND_RIGHT: Part[Verdicts] = Part("found_right", Verdicts, ())

ADDED_FACTS = {Basis.CONFIRMED: CONFIRMED, Basis.CORRECTED: CORRECTED}
VERDICT_PARTS = (CONFIRMED, DISMISSED, CORRECTED, STRUCK_OUT, FOUND_RIGHT)


def triples(verdicts: Iterable[Verdict]) -> list[Triple]:
    return [verdict.triple for verdict in verdicts]


def confirm(snapshot: Snapshot, verdicts: Sequence[Verdict]) -> Edit:
    name = Message("Confirm {count:,} {count:suggestion|suggestions}", count=len(verdicts))
    return Edit(name, _moved(snapshot, {CONFIRMED: verdicts}))


def dismiss(snapshot: Snapshot, verdicts: Sequence[Verdict]) -> Edit:
    name = Message("Dismiss {count:,} {count:suggestion|suggestions}", count=len(verdicts))
    return Edit(name, _moved(snapshot, {DISMISSED: verdicts}))


def reopen(snapshot: Snapshot, verdicts: Sequence[Verdict]) -> Edit:
    name = Message("Take back {count:,} {count:decision|decisions}", count=len(verdicts))
    return Edit(name, _moved(snapshot, {None: verdicts}))


def find_right(snapshot: Snapshot, verdicts: Sequence[Verdict]) -> Edit:
    name = Message("Mark {count:,} {count:record|records} as right", count=len(verdicts))
    return Edit(name, {FOUND_RIGHT: tuple(dict.fromkeys((*snapshot[FOUND_RIGHT], *verdicts)))})


def correct(snapshot: Snapshot, wrong: Verdict, right: Verdict | None) -> Edit:
    """Strike out a fact, and put any right one in its place. The imported file is left as it is."""
    if right and not right.object:
        raise UserError("Type or choose the right value.")
    struck, added = [wrong] if wrong != right else [], [right] if right else []
    return Edit(
        Message("Correct a record"), _moved(snapshot, {STRUCK_OUT: struck, CORRECTED: added})
    )


def _moved(
    snapshot: Snapshot, arrivals: dict[Part[Verdicts] | None, Sequence[Verdict]]
) -> dict[Part[Verdicts], Verdicts]:
    """A fact has one verdict at a time. Parts that stay the same are left out."""
    moving = {verdict.triple for verdicts in arrivals.values() for verdict in verdicts}
    values = {
        part: (*(v for v in snapshot[part] if v.triple not in moving), *arrivals.get(part, ()))
        for part in VERDICT_PARTS
    }
    return {part: verdicts for part, verdicts in values.items() if verdicts != snapshot[part]}
