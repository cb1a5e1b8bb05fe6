import random

import numpy as np
import pytest

from core.facts import Facts
from core.mining import MiningSettings, mine
from core.rules.rule import Atom, Rule, Term
from core.rules.syntax import parse_rule

# Their order as raw text differs from their order once quoted or followed by a bracket.
RELATIONS = ["a", "a b", "a_", "班级"]
ENTITIES = ["x", "x y", 'x"', "x\n", "A", "高"]


@pytest.fixture(scope="module")
def rules():
    rng = random.Random(0)
    triples = [
        (rng.choice(ENTITIES), rng.choice(RELATIONS), rng.choice(ENTITIES)) for _ in range(20)
    ]
    settings = MiningSettings(0.4, 5, min_initial_sup=2, constants=True, targets=("a", "a b"))
    mined = mine(Facts.from_triples(triples), settings).rules
    assert set(mined.lengths) == {2, 3, 4, 5}
    return mined.select(slice(None, None, len(mined) // 400 + 1))


def test_the_text_of_a_mined_rule_is_its_key(rules):
    assert rules.texts() == [rules.rule(row).key for row in range(len(rules))]
    assert rules.texts(np.array([7, 2])) == [str(rules.rule(7)), str(rules.rule(2))]
    assert rules.texts(slice(0)) == []


def test_a_rule_is_found_in_any_spelling(rules):
    def respelled(rule):
        def rename(atom):
            terms = (
                t if t.constant else Term(f"X{-ord(t.name) % 7}")
                for t in (atom.subject, atom.object)
            )
            return Atom(atom.relation, *terms)

        return Rule(tuple(map(rename, reversed(rule.body))), rename(rule.head))

    rows = range(len(rules))
    assert rules.find(respelled(rules.rule(row)) for row in rows).tolist() == list(rows)


def test_a_rule_that_is_absent_is_not_found(rules):
    first = rules.rule(0)
    absent = [
        parse_rule("unknown(A,B) -> a(A,B)"),
        parse_rule('a_(A,"unknown") -> a(A,"x")'),
        parse_rule("a(A,B) -> a_(A,B)"),
        Rule(first.body * 5, first.head),
        Rule(first.body, first.head, unequal=((Term("A"), Term("x", constant=True)),)),
    ]
    assert rules.find(absent).tolist() == [-1] * len(absent)
    assert rules.select(slice(0)).find([first]).tolist() == [-1]
    assert not len(rules.find([]))
