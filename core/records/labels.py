"""Words for codes, such as the name of course 9853. They are for reading, never for matching."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from core.records.columns import LIST_SEPARATOR
from core.records.kinds import Role
from core.records.ledger import Field
from core.records.results import Results


@dataclass(frozen=True, eq=False)
class Labels:
    # By column, and then by code. They come before those of lookup tables.
    typed: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # By the code of a class, course or other thing.
    of_things: Mapping[str, str] = field(default_factory=dict)
    # The rosters' columns whose values are things.
    links: frozenset[str] = frozenset()

    def value(self, column: str, code: str) -> str:
        looked_up = self.of_things.get(code) if column in self.links else None
        return labelled(code, self.typed.get(column, {}).get(code) or looked_up)

    def cells(self, column: Field) -> Field:
        """A ledger's column, with each label beside its code."""
        typed = self.typed.get(column.name, {})
        things = self.of_things if column.role in (Role.ITEM, Role.LINK) else {}
        texts = [labelled(code, typed.get(code) or things.get(code)) for code in column.texts]
        return column if texts == column.texts else replace(column, texts=texts)

    def items(self, results: Results) -> list[str]:
        found = dict(self.of_things)
        for name in results.field_names:
            if results.field(name).role is Role.ITEM:
                found |= self.typed.get(name, {})
        return [labelled(item, found.get(item)) for item in results.items]

    def values(self, column: Field, looked_up: Mapping[str, str]) -> list[str]:
        """The texts of a column of students' values, which have the labels `looked_up` already."""
        if not (typed := self.typed.get(column.name)):
            return column.texts
        new = {labelled(c, looked_up.get(c)): labelled(c, label) for c, label in typed.items()}
        new |= {code: labelled(code, label) for code, label in typed.items()}
        return [
            LIST_SEPARATOR.join(new.get(part, part) for part in text.split(LIST_SEPARATOR))
            for text in column.texts
        ]


def labelled(code: str, label: str | None) -> str:
    return f"{label} ({code})" if label and label != code else code
