"""How a sheet is read. The program proposes these choices and the user confirms them."""

from dataclasses import dataclass
from enum import Enum

from core.messages import Message
from core.tables import Header


class Layout(Enum):
    ROSTER = "roster"
    TRIPLES = "triples"


class Role(Enum):
    # The subject, in both layouts.
    ID = "id"
    NAME = "name"
    LINK = "link"
    CATEGORY = "category"
    NUMBER = "number"
    # A tick means that the heading is a value of the relation.
    TICK = "tick"
    IGNORE = "ignore"
    # The other parts of a triple.
    RELATION = "relation"
    OBJECT = "object"
    TRUTH = "truth"


FACT_ROLES = (Role.LINK, Role.CATEGORY, Role.NUMBER, Role.TICK)


@dataclass(frozen=True)
class Column:
    heading: str
    role: Role
    relation: str = ""
    # Joins the id to make each row, such as an enrolment, the subject.
    in_key: bool = False
    # Each character separates the items of a list.
    separators: str = ""
    # 无 and None are values here, as in a column of 有 and 无, instead of blanks.
    none_is_value: bool = False
    # Where each band but the first starts. Empty leaves it to the numbers.
    bounds: tuple[float, ...] = ()
    sensitive: bool = False
    # Why the program proposed to ignore it.
    reason: Message | None = None


@dataclass(frozen=True)
class Choices:
    layout: Layout
    header: Header
    columns: tuple[Column, ...]
    # Why the sheet is left out, if it is.
    skip: Message | None = None

    def having(self, *roles: Role) -> list[int]:
        return [index for index, column in enumerate(self.columns) if column.role in roles]

    @property
    def shape(self) -> tuple[str, ...]:
        """Sheets of one shape are read alike."""
        return tuple(column.heading.casefold() for column in self.columns)
