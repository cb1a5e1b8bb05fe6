"""What a person has decided about one fact."""

from dataclasses import dataclass, field, replace

Triple = tuple[str, str, str]


@dataclass(frozen=True)
class Decision:
    subject: str
    relation: str
    object: str
    sensitive: bool = False
    # The number itself, where the object is its band.
    number: float | None = None
    # Who decided, when and why, where that is known.
    author: str = field(default="", compare=False)
    time: str = field(default="", compare=False)
    reason: str = field(default="", compare=False)

    @property
    def triple(self) -> Triple:
        return self.subject, self.relation, self.object

    @property
    def value(self) -> str:
        """As a cell would hold it: the number, and not its band."""
        return self.object if self.number is None else f"{self.number + 0.0:.15g}"


@dataclass(frozen=True)
class Amendment:
    """All that people have changed in one cell of the records."""

    subject: str
    relation: str
    struck: tuple[Decision, ...]
    corrected: tuple[Decision, ...]
    confirmed: tuple[Decision, ...]

    @property
    def added(self) -> tuple[Decision, ...]:
        return *self.corrected, *self.confirmed

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return *self.added, *self.struck

    @property
    def correction(self) -> "Amendment | None":
        """Without what was confirmed, if anything is left."""
        return replace(self, confirmed=()) if self.struck or self.corrected else None

    @property
    def latest(self) -> Decision:
        return max(self.decisions, key=lambda decision: decision.time)

    @property
    def sensitive(self) -> bool:
        return any(decision.sensitive for decision in self.decisions)

    @property
    def before(self) -> str:
        return "; ".join(decision.value for decision in self.struck)

    @property
    def after(self) -> str:
        return "; ".join(decision.value for decision in self.added)
