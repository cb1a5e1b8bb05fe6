"""What a person has decided about one fact."""

from dataclasses import dataclass

Triple = tuple[str, str, str]


@dataclass(frozen=True)
class Decision:
    subject: str
    relation: str
    object: str
    sensitive: bool = False

    @property
    def triple(self) -> Triple:
        return self.subject, self.relation, self.object
