"""What the user can say about terms, marks and totals."""

from dataclasses import dataclass, field
from enum import Enum

from core.records.conditions import Condition
from core.records.marking import Marking
from core.records.periods import Calendar


class Measure(Enum):
    COUNT = "count"
    SUM = "sum"
    MEAN = "mean"


@dataclass(frozen=True)
class OwnTotal:
    """The count, sum or mean of those rows of a register that meet some conditions."""

    name: str
    register: str
    measure: Measure = Measure.COUNT
    # What is summed or averaged.
    column: str = ""
    conditions: tuple[Condition, ...] = ()


@dataclass(frozen=True)
class RecordSettings:
    calendar: Calendar = field(default_factory=Calendar)
    marking: Marking = field(default_factory=Marking)
    own_totals: tuple[OwnTotal, ...] = ()
