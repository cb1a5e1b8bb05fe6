"""The words that the tab and the preview share."""

from collections import defaultdict
from collections.abc import Iterable

from core.base.messages import Message, translatable
from core.facts import Origin, ValueKind
from core.records.kinds import Role
from core.rules.sensitive import MASK
from ui.language import say, tr, translate

ROSTER_ROLES = {
    Role.ID: translatable("Student id"),
    Role.NAME: translatable("Student name"),
    Role.LINK: translatable("Link"),
    Role.CATEGORY: translatable("Category"),
    Role.NUMBER: translatable("Number"),
    Role.TICK: translatable("Tick box"),
    Role.IGNORE: translatable("Ignored"),
}
TRIPLE_ROLES = {
    Role.ID: translatable("Subject"),
    Role.RELATION: translatable("Relation"),
    Role.OBJECT: translatable("Object"),
    Role.TRUTH: translatable("Truth"),
    Role.IGNORE: ROSTER_ROLES[Role.IGNORE],
}
ROLE_HELP = {
    Role.ID: translatable("Who the row is about. Files are joined on it."),
    Role.NAME: translatable("Shown beside the id, and never used as evidence."),
    Role.LINK: translatable("A class, teacher or lab: the same in every column and file."),
    Role.CATEGORY: translatable("Values that belong to this column alone, such as high and low."),
    Role.NUMBER: translatable("Cut into a few bands."),
    Role.TICK: translatable("A tick makes the heading a value of the relation."),
    Role.IGNORE: translatable("Gives no facts."),
    Role.RELATION: translatable("What the fact says of the subject."),
    Role.OBJECT: translatable("The value, or the other thing or person."),
    Role.TRUTH: translatable("How true the fact is, from 0 to 1."),
}
_ALIKE_SHOWN = 2


def kind_name(kind: ValueKind) -> str:
    return translate(ROSTER_ROLES[Role(kind.value)])


def origin_name(origin: Origin) -> str:
    return " › ".join(filter(None, (origin.file, origin.sheet)))


def summarise(notices: Iterable[Message], revealed: bool, with_place: bool = True) -> list[str]:
    """The first few notices of each kind, then how many more there are."""
    by_kind = defaultdict(list)
    for notice in notices:
        values = dict(notice.values)
        if "name" in values and not revealed:
            values["name"] = MASK
        if not with_place and notice.template.startswith("{place}: "):
            values["place"] = ""
        text = say(Message(notice.template, **values)).lstrip(":： ")
        by_kind[notice.template].append(text[:1].upper() + text[1:])
    lines = []
    for texts in by_kind.values():
        distinct = list(dict.fromkeys(texts))
        shown = distinct if len(distinct) <= _ALIKE_SHOWN + 1 else distinct[:_ALIKE_SHOWN]
        lines += shown
        if more := len(distinct) - len(shown):
            lines.append(tr("… and {count:,} more like this.", count=more))
    return lines
