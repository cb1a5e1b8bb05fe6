"""Solves one problem folder with Java PSL in a Python that has pslpython."""

import csv
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from pslpython import runtime

folder, out = map(Path, sys.argv[1:3])
# Learned weights span five orders of magnitude, where ADMM's default 500 steps stop early.
PRECISE = {
    "admmreasoner.maxiterations": 50_000,
    "admmreasoner.epsilonabs": 1e-8,
    "admmreasoner.epsilonrel": 1e-6,
}
more = PRECISE if sys.argv[3:] else {}
with tempfile.TemporaryDirectory() as scratch:
    predicates = defaultdict(lambda: {"arity": 2})
    for partition, file in (("observations", "observed.tsv"), ("targets", "targets.tsv")):
        lines = defaultdict(list)
        for line in (folder / file).read_text(encoding="utf-8").splitlines():
            subject, relation, *rest = line.split("\t")
            lines[relation].append("\t".join([subject, *rest]))
        for relation, rows in lines.items():
            data = Path(scratch, f"{relation}.{partition}")
            data.write_text("\n".join(rows), encoding="utf-8")
            predicates[relation][partition] = [str(data)]
    result = runtime.run(
        {
            "options": {
                "runtime.inference.output.results": False,
                "runtime.log.level": "WARN",
                **more,
            },
            "rules": (folder / "rules.psl").read_text(encoding="utf-8").splitlines(),
            "predicates": predicates,
        }
    )
names = {name.upper(): name for name in predicates}
with out.open("w", encoding="utf-8", newline="") as file:
    csv.writer(file, delimiter="\t").writerows(
        (atom["arguments"][0], names[atom["predicate"]], atom["arguments"][1], atom["value"])
        for atom in result["atoms"]
    )
