"""The facts that a project's tabs work on: the records, as people have amended them."""

from dataclasses import replace

import numpy as np

from core.facts import Facts, Origin
from core.facts.sensitive import sensitive_relations
from core.facts.students import triple_keys
from core.project.consent import CONSENTS, switched_on
from core.project.decisions import ADDED_FACTS, STRUCK_OUT, triples
from core.project.knowledge import SENT, sent_facts
from core.project.labels import LABELS
from core.project.records import RECORD_PARTS, joined_records
from core.records.merge import merge_facts
from core.storage.snapshot import Part, Snapshot, derived

FACT_PARTS: tuple[Part, ...] = (*RECORD_PARTS, SENT, *ADDED_FACTS.values(), STRUCK_OUT, CONSENTS)


@derived(*FACT_PARTS, LABELS)
def all_facts(snapshot: Snapshot) -> Facts:
    """Every fact, the sensitive ones too. For display under the mask, never as evidence."""
    added = [sent_facts(snapshot)]
    for basis, part in ADDED_FACTS.items():
        for sensitive in (False, True):
            decisions = triples(v for v in snapshot[part] if v.sensitive == sensitive)
            added.append(
                Facts.from_triples(decisions, origin=Origin(basis=basis, sensitive=sensitive))
            )
    facts = merge_facts([joined_records(snapshot).facts, *filter(len, added)])
    if struck := snapshot[STRUCK_OUT]:
        keys = facts.keys(facts.subject, facts.relation, facts.object)
        facts = facts.select(~np.isin(keys, triple_keys(facts, triples(struck))))
    return replace(facts, labels=snapshot[LABELS]) if snapshot[LABELS] else facts


@derived(*FACT_PARTS, LABELS)
def usable_facts(snapshot: Snapshot) -> Facts:
    """What mining and inference may see: no sensitive fact that is not switched on."""
    facts, allowed = all_facts(snapshot), switched_on(snapshot)
    if withheld := sensitive_relations(facts) - allowed:
        facts = _without_relations(facts, withheld)
    if not allowed and facts.sensitive.any():
        facts = facts.select(~facts.sensitive)
    return facts


def facts_revision(snapshot: Snapshot) -> str:
    return snapshot.revision(*FACT_PARTS)


def _without_relations(facts: Facts, names: frozenset[str]) -> Facts:
    """The relations go altogether, with their own values. The order of the codes is kept."""
    # The last place stands for `THING`, which is -1.
    kept = np.array([*(relation.name not in names for relation in facts.relations), True])
    relation_code = np.append(np.cumsum(kept[:-1]) - 1, -1).astype(np.int32)
    kept_entities = kept[facts.scope]
    entity_code = (np.cumsum(kept_entities) - 1).astype(np.int32)
    rest = facts.select(kept[facts.relation])
    return replace(
        rest,
        entities=[facts.entities[code] for code in np.flatnonzero(kept_entities).tolist()],
        scope=relation_code[facts.scope[kept_entities]],
        relations=tuple(relation for relation in facts.relations if relation.name not in names),
        subject=entity_code[rest.subject],
        relation=relation_code[rest.relation],
        object=entity_code[rest.object],
    )
