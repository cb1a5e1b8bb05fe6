"""Mining beside AMIE 3.5, both as whole processes, and its agreement with AMIE's rules."""

import csv
import os
import sys

from tests.benchmarks.harness import DATA, STUDENTLENS, huge_campus, measure, print_table, score

# How many times AMIE's speed is aimed at.
SPEED_UPS = {"campus-large": 7, "wn18rr": 7, "umls": 3, "kinship": 3, "family": 3}
SMALL_IN_MEMORY = ("campus-large", "wn18rr")
AMIE_DEFAULTS = ("--min-initial-sup", 100)
# The limits in seconds hold where AMIE takes this long for campus-large at maxLen 3.
AMIE_SECONDS = 11
REPEATS = 3


def run(options):
    out = options.scratch / "rules.tsv"

    def mine(data, *flags, repeats=1):
        # AMIE sees every relation.
        command = [*STUDENTLENS, "mine", data, "--out", out, "--include-sensitive", *flags]
        return measure(command, repeats)

    # Compiles the kernels, so that every later run finds them cached.
    mine(graph("campus-small"), "--max-len", 4)
    costs, amie = {}, {}
    print_table(
        "Mining: agreement with AMIE 3.5",
        ("Reference", "Rules", "Missing", "Extra", "Miscounted"),
        agreement(mine, out, costs),
    )
    print_table(
        f"Mining: maxLen 3 beside AMIE 3.5 with its default flags, {os.cpu_count()} cores",
        ("Data", "Seconds", "MB", "AMIE s", "AMIE MB", "Speed-up", "Memory share", "Target"),
        beside_amie(options.amie, costs, amie),
    )
    scale = amie["campus-large"].seconds / AMIE_SECONDS if amie else 1
    print_table(
        f"Mining: long rules and large data (limits in seconds scaled by {scale:.2f})",
        ("Run", "Rules", "Seconds", "MB", "Target"),
        large_runs(mine, out, costs, scale, options.scratch),
    )


def graph(name):
    return DATA / "graphs" / name / "train.tsv"


def agreement(mine, out, costs):
    with (DATA / "rules" / "index.tsv").open(encoding="utf-8", newline="") as file:
        references = list(csv.DictReader(file, delimiter="\t"))
    for reference in references:
        name = reference["file"].removesuffix(".tsv")
        cost = mine(
            graph(reference["data_set"]),
            *("--max-len", reference["max_len"]),
            *("--min-initial-sup", reference["min_initial_support"]),
            "--constants" if reference["constants"] == "yes" else "--no-constants",
            repeats=REPEATS if name.removesuffix(".len3") in SPEED_UPS else 1,
        )
        costs[name] = cost, rule_count(out)
        figures = score("rules", out, DATA / "rules" / reference["file"])
        yield name, *(f"{figure:,.0f}" for figure in figures.values())


def beside_amie(command, costs, amie):
    if not command:
        print("Pass --amie to time AMIE as well.", file=sys.stderr)
    for name, speed_up in SPEED_UPS.items():
        ours, _ = costs[f"{name}.len3"]
        peer = ["not run"] * 4
        if command:
            theirs = amie[name] = measure([*command, graph(name)])
            ratios = (
                f"{theirs.seconds / ours.seconds:.1f}",
                f"{ours.megabytes / theirs.megabytes:.2f}",
            )
            peer = [*cells(theirs), *ratios]
        target = f"{speed_up} times" + (
            ", a third of the memory" if name in SMALL_IN_MEMORY else ""
        )
        yield name, *cells(ours), *peer, target


def large_runs(mine, out, costs, scale, scratch):
    cost, rules = costs["campus-large.len4"]
    yield "campus-large, maxLen 4", rules, *cells(cost), f"{30 * scale:.0f} s, 2 GB"
    roster = DATA / "rosters" / "dropout" / "roster.csv"
    huge_limit = 12 * costs["campus-large.len3"][0].seconds
    runs = {
        "campus-small, maxLen 5": (
            (graph("campus-small"), "--max-len", 5, "--min-initial-sup", 1),
            f"{60 * scale:.0f} s",
        ),
        "dropout with constants, one head": (
            (roster, "--target", "Target"),
            f"{3 * scale:.1f} s",
        ),
        "dropout with constants, all heads": ((roster,), f"{60 * scale:.0f} s"),
        "campus-huge, maxLen 3": (
            (huge_campus(scratch) / "train.tsv", *AMIE_DEFAULTS),
            f"{huge_limit:.1f} s (12 times campus-large), 2 GB",
        ),
    }
    for name, (arguments, target) in runs.items():
        cost = mine(*arguments)
        yield name, rule_count(out), *cells(cost), target


def cells(cost):
    return f"{cost.seconds:.2f}", f"{cost.megabytes:,.0f}"


def rule_count(path):
    with path.open("rb") as file:
        return f"{sum(1 for _ in file) - 1:,}"
