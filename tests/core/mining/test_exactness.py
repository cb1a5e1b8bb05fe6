"""The miner against its definition, and against AMIE 3.5's own output."""

import csv
import random
from dataclasses import replace

import numpy as np
import pytest

from core.facts import Facts, Relation
from core.mining import MiningSettings, graph, joins, mine, search, short_joins
from core.rules.syntax import parse_rule
from tests.core.mining.brute_force import BruteForce


def random_triples(seed, entities, relations, count):
    rng = random.Random(seed)
    return [
        (
            f"e{rng.randrange(entities)}",
            f"r{rng.randrange(relations)}",
            f"e{rng.randrange(entities)}",
        )
        for _ in range(count)
    ]


def counts(rules):
    columns = (rules.support.tolist(), rules.body_size.tolist(), rules.pca_body_size.tolist())
    by_text = dict(zip(rules.texts(), zip(*columns, strict=True), strict=True))
    assert len(by_text) == len(rules)
    return by_text


@pytest.mark.parametrize(
    ("max_len", "constants", "size", "min_hc", "seeds"),
    [
        (2, False, (4, 4, 20), 0.01, 3),
        (3, False, (7, 4, 40), 0.1, 6),
        (4, False, (8, 3, 18), 0.15, 1),
        (5, False, (7, 2, 14), 0.2, 1),
        (2, True, (5, 3, 20), 0.01, 3),
        (3, True, (5, 3, 15), 0.01, 2),
        (4, True, (5, 2, 10), 0.3, 1),
        (5, True, (5, 2, 9), 0.4, 1),
    ],
)
def test_equals_brute_force(max_len, constants, size, min_hc, seeds):
    for seed in range(seeds):
        triples = random_triples(seed, *size)
        settings = MiningSettings(
            min_hc, max_len, (0.1, 0.0, 0.5)[seed % 3], min_initial_sup=2, constants=constants
        )
        if max_len == 5:
            settings = replace(settings, targets=("r0",))
        rules = mine(Facts.from_triples(triples), settings).rules
        assert counts(rules) == BruteForce(triples, settings).rules()
        assert max_len in rules.lengths


@pytest.mark.parametrize("constants", [False, True])
def test_a_blank_that_means_none_is_a_counter_example(constants):
    triples = random_triples(1, 7, 3, 15)
    facts = Facts.from_triples(triples, [Relation("r1", blank_means_none=True)])
    settings = MiningSettings(min_initial_sup=2, constants=constants)
    mined = counts(mine(facts, settings).rules)
    assert mined == BruteForce(triples, settings, blank_means_none={"r1"}).rules()
    assert mined != BruteForce(triples, settings).rules()


@pytest.mark.parametrize("max_len", [3, 4])
def test_a_plain_table_equals_brute_force(max_len):
    rng = random.Random(0)
    cells = [(f"s{row}", column) for row in range(6) for column in "pq" if rng.random() < 0.9]
    triples = [(row, column, f"{column}{rng.randrange(2)}") for row, column in cells * 2]
    settings = MiningSettings(0.2, max_len, min_initial_sup=2, constants=True)
    mined = counts(mine(Facts.from_triples(triples), settings).rules)
    assert mined == BruteForce(triples, settings).rules() != {}


def test_row_order_and_thread_count_change_nothing():
    triples = random_triples(0, 8, 3, 30)
    settings = MiningSettings(min_hc=0.15, max_len=4, min_initial_sup=2, constants=True)
    one = mine(Facts.from_triples(triples), settings, threads=1).rules
    renumbered = Facts.from_triples(triples[::-1])
    last = len(renumbered.entities) - 1
    renumbered = replace(
        renumbered,
        entities=renumbered.entities[::-1],
        subject=last - renumbered.subject,
        object=last - renumbered.object,
    ).ordered()
    many = mine(renumbered, settings, threads=5).rules
    assert len(one) > 100
    assert list(counts(one).items()) == list(counts(many).items())


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (short_joins, "STEPS_AT_ONCE", 7),
        (short_joins, "MOST_STEPS_PER_BODY", 12),
        (joins, "EXTENSIONS_AT_ONCE", 0),
        (search, "worth_bits", lambda *_: False),
        (graph, "scrambled", lambda count: np.zeros(count, np.uint64)),
    ],
    ids=["small batches", "large bodies", "full buffers", "many values", "colliding hashes"],
)
def test_the_paths_for_large_data_count_alike(monkeypatch, module, name, value):
    facts = Facts.from_triples(random_triples(2, 7, 3, 25))
    settings = MiningSettings(min_hc=0.3, max_len=4, min_initial_sup=2, constants=True)
    expected = counts(mine(facts, settings).rules)
    monkeypatch.setattr(module, name, value)
    assert counts(mine(facts, settings).rules) == expected


def read_table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


# The benchmark compares the two largest files, which take too long here.
@pytest.mark.parametrize(
    "name",
    [
        "campus-small.len3",
        "campus-small.len4",
        "uwcse.len3",
        "uwcse.len4",
        "uwcse.const.len3",
        "umls.len3",
        "family.len3",
        "wn18rr.len3",
    ],
)
def test_reproduces_amie(shared, name):
    data = shared / "data"
    (run,) = (row for row in read_table(data / "rules/index.tsv") if row["file"] == f"{name}.tsv")
    lines = (data / "graphs" / run["data_set"] / "train.tsv").read_text("utf-8").splitlines()
    settings = MiningSettings(
        max_len=int(run["max_len"]),
        min_initial_sup=int(run["min_initial_support"]),
        constants=run["constants"] == "yes",
    )
    rules = mine(Facts.from_triples(line.split("\t") for line in lines), settings).rules
    reference = read_table(data / "rules" / run["file"])
    rows = rules.find(parse_rule(row["rule"]) for row in reference)
    assert rows.min() >= 0
    assert settings.constants or len(rules) == len(reference)
    for column in ("support", "body_size", "pca_body_size"):
        assert getattr(rules, column)[rows].tolist() == [int(row[column]) for row in reference]
