"""`solve` on the reference problems, whole process, beside Java PSL at its default settings."""

from pathlib import Path

from tests.benchmarks.harness import DATA, STUDENTLENS, measure, print_table, score

# How many times Java PSL's speed is aimed for.
PROBLEMS = {"tiny": None, "one_value": None, "flat": 3, "collective": 10}
HEADER = (
    "Problem",
    "Seconds",
    "MB",
    "Largest error (target 0.001)",
    "Java PSL seconds",
    "Java PSL MB",
    "Java PSL largest error",
    "Times as fast",
)


def run(options):
    print_table("Solving PSL problems", HEADER, (_row(name, options) for name in PROBLEMS))


def _row(name, options):
    folder, out = DATA / "map" / name, options.scratch / f"{name}.tsv"

    def figures(cost):
        error = score("map", out, folder / "expected.tsv")["difference"]
        return f"{cost.seconds:.2f}", f"{cost.megabytes:.0f}", f"{error:.1g}"

    files = ("--observed", folder / "observed.tsv", "--targets", folder / "targets.tsv")
    ours = measure([*STUDENTLENS, "solve", folder / "rules.psl", *files, "--out", out], repeats=3)
    row = (name, *figures(ours))
    if not options.psl_python:
        return (*row, "–", "–", "–", "–")
    command = [options.psl_python, Path(__file__).with_name("java_psl.py"), folder, out]
    java = measure(command, repeats=1 if name == "collective" else 2)
    target = f" (target {PROBLEMS[name]})" if PROBLEMS[name] else ""
    return (*row, *figures(java), f"{java.seconds / ours.seconds:.1f}{target}")
