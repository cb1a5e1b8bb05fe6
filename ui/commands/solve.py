"""`studentlens solve`: the truth values of a PSL problem's targets."""

import argparse
from pathlib import Path

from ui.commands.console import Commands, warn


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "solve",
        help="solve a PSL problem",
        description="Find the likeliest truth values of the targets under a PSL program.",
    )
    parser.add_argument("rules", type=Path, metavar="RULES.psl")
    for flag, name, meaning in (
        ("--observed", "FACTS.tsv", "subject, relation, object and optional truth"),
        ("--targets", "TARGETS.tsv", "subject, relation and object of each unknown fact"),
        ("--out", "RESULT.tsv", "where to write the targets with their truth values"),
    ):
        parser.add_argument(flag, type=Path, required=True, metavar=name, help=meaning)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from core.psl.files import solve_files

    for warning in solve_files(options.rules, options.observed, options.targets, options.out):
        warn(warning)
