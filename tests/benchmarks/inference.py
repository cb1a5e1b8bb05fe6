"""Accuracy, time and memory of `infer`, and how well planted errors are found."""

import csv
from collections import defaultdict

import numpy as np

from core.base.files import write_text_table
from core.evaluation.suspects import records_to_check
from core.facts import Facts
from core.mining import mine
from core.rules.matching import ABSENT, Matcher
from core.rules.rule_set import RuleSet
from tests.benchmarks import inference_at_size
from tests.benchmarks.harness import DATA, STUDENTLENS, huge_campus, measure, print_table, score

TARGETS = {
    "campus-large": 0.83,
    "campus-half": 0.645,
    "campus-small": 0.92,
    "umls": 0.94,
    "kinship": 0.825,
    "family": 0.975,
    "uwcse": 0.28,
}
PSL_TARGETS = {"campus-large": 0.82, "campus-half": 0.63, "campus-small": 0.92}
PLANTED_IN = ("所属班级", "所属学院")
# Scoring is slow, and the tail of a longer list adds nothing to average precision.
BASELINE_ROWS = 300_000


def run(options):
    out = options.scratch / "inferred.tsv"
    # Once, so that compiling is not timed.
    measure(infer_command(DATA / "graphs" / "campus-small", out))
    print_table(
        "Average precision on test.tsv, given train.tsv alone",
        ["Graph", "Auto", "Target", "Chose", "Flat", "PSL", "Target", "Max PCA", "Noisy-or"],
        (accuracy(name, target, out) for name, target in TARGETS.items()),
    )
    print_table("Blank cells of a roster", ["Roster", "Target", "Top value right"], [blanks(out)])
    print_table(
        "From file to result, whole process",
        ["Program", "Graph", "Seconds", "CPU seconds", "MB", "Times AMIE's time"],
        costs(options, out),
    )
    print_table(
        "Records to check: wrong values planted in 2% of two relations of campus-large",
        ["Relations", "Planted", "Flagged", "Recall (target 0.8)", "Precision (target 0.9)"],
        planted_errors(),
    )
    inference_at_size.run(options)


def infer_command(graph, out, *options):
    train = graph / "train.tsv"
    return [*STUDENTLENS, "infer", train, "--out", out, "--include-sensitive", *options]


def read_graph(graph):
    with (graph / "train.tsv").open(encoding="utf-8", newline="") as file:
        return [tuple(row) for row in csv.reader(file, delimiter="\t")]


def accuracy(name, target, out):
    graph = DATA / "graphs" / name

    def scored():
        return f"{score('links', out, graph)['average_precision']:.3f}"

    def inferred(*options):
        measure(infer_command(graph, out, "--min-score", "0.01", *options))
        return scored()

    auto = inferred()
    header, first, *_ = inference_at_size.read_rows(out)
    row = [name, auto, target, first[header.index("method")], inferred("--structure", "flat")]
    row += [inferred("--method", "psl"), PSL_TARGETS[name]] if name in PSL_TARGETS else ["", ""]
    for rows in baselines(Facts.from_triples(read_graph(graph))):
        write_text_table(out, ("subject", "relation", "object", "score"), rows)
        row.append(scored())
    return row


def baselines(facts):
    """The rows scored by the highest PCA confidence of their rules, and by their noisy-or."""
    table, matcher, size = mine(facts).rules, Matcher(facts), len(facts.entities)
    keys, confidences = [], []
    for index, confidence in enumerate(table.pca_confidence):
        rule = table.rule(index)
        matches = matcher.match(rule)
        subject, object_ = matcher.ends(rule.head, matches)
        new = (matcher.find(rule.head, matches) == ABSENT) & (subject != object_)
        relation = np.asarray(facts.relation_code(rule.head.relation))
        keys.append(np.unique(facts.keys(subject[new], relation, object_[new])))
        confidences.append(np.full(len(keys[-1]), confidence))
    keys, candidate = np.unique(np.concatenate(keys), return_inverse=True)
    confidence, highest = np.concatenate(confidences), np.zeros(len(keys))
    np.maximum.at(highest, candidate, confidence)
    # Ranks as 1 - product(1 - confidence) does, without rounding to 1.
    noisy_or = np.bincount(candidate, -np.log1p(-np.minimum(confidence, 1 - 1e-9)))
    for scores in (highest, noisy_or):
        best = np.argsort(-scores, kind="stable")[:BASELINE_ROWS]
        codes = zip(
            keys[best] // size % size, keys[best] // size**2, keys[best] % size, strict=True
        )
        yield [(*facts.texts(*triple), s) for triple, s in zip(codes, scores[best], strict=True)]


def blanks(out):
    folder = DATA / "rosters" / "dropout"
    measure([*STUDENTLENS, "infer", folder / "roster.csv", "--out", out, "--min-score", "0.01"])
    return ["dropout", 0.765, f"{score('blanks', out, folder / 'test.tsv')['accuracy']:.3f}"]


def costs(options, out):
    large = DATA / "graphs" / "campus-large"
    amie = measure([*options.amie, "-nc", "2", large / "train.tsv"]) if options.amie else None

    def row(program, graph, cost):
        ratio = f"{cost.seconds / amie.seconds:.2f}" if amie else ""
        seconds = f"{cost.seconds:.1f}", f"{cost.cpu_seconds:.1f}"
        return [program, graph, *seconds, f"{cost.megabytes:.0f}", ratio]

    if amie:
        yield row("AMIE 3.5, mining only", "campus-large", amie)
    for target in (out, out.with_suffix(".xlsx")):
        yield row(
            f"infer to {target.suffix}", "campus-large", measure(infer_command(large, target))
        )
    huge = huge_campus(options.scratch)
    yield row("infer to .tsv", "campus huge", measure(infer_command(huge, out)))


def planted_errors(seed=0):
    random = np.random.default_rng(seed)
    triples, values, planted = read_graph(DATA / "graphs" / "campus-large"), defaultdict(set), set()
    for _, relation, value in triples:
        values[relation].add(value)
    for index, (subject, relation, value) in enumerate(triples):
        if relation in PLANTED_IN and random.random() < 0.02:
            wrong = str(random.choice(sorted(values[relation] - {value})))
            triples[index] = subject, relation, wrong
            planted.add(triples[index])
    facts = Facts.from_triples(triples)
    records = records_to_check(facts, RuleSet(mine(facts).rules))
    flagged = {facts.triple(fact) for fact in records.fact}
    # The generator itself gives 2% to 5% of three other relations a random value.
    scopes = [(name,) for name in PLANTED_IN] + [PLANTED_IN, tuple(values)]
    for names in scopes:
        sought, found = ({t for t in each if t[1] in names} for each in (planted, flagged))
        hits = len(sought & found)
        label = (
            ", ".join(names)
            if len(names) <= 2
            else "all (the generator's own slips count as wrong)"
        )
        yield [
            label,
            len(sought),
            len(found),
            f"{hits / len(sought):.3f}",
            f"{hits / max(len(found), 1):.3f}",
        ]
