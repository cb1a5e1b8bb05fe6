"""Facts as coded triples, and what is known of each relation and entity."""

from core.facts.coded import THING, Basis, EntityKind, Facts, Origin, Relation, ValueKind

__all__ = ["THING", "Basis", "EntityKind", "Facts", "Origin", "Relation", "ValueKind"]
