"""What the user has said of a relation, for all files."""

from dataclasses import dataclass, replace

from core.facts import Relation


@dataclass(frozen=True)
class RelationChoice:
    """What holds for a relation in every file. None leaves it to the records."""

    one_value: bool | None = None
    blank_means_none: bool | None = None
    sensitive: bool | None = None
    # Where each band but the first starts. Empty leaves it to the numbers.
    bounds: tuple[float, ...] = ()

    def applied_to(self, relation: Relation) -> Relation:
        def either(chosen: bool | None, proposed: bool) -> bool:
            return proposed if chosen is None else chosen

        return replace(
            relation,
            one_value=relation.one_value if self.one_value is None else self.one_value,
            blank_means_none=either(self.blank_means_none, relation.blank_means_none),
            sensitive=either(self.sensitive, relation.sensitive),
        )
