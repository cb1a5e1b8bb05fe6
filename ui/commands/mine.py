"""The `mine` command, and the mining options that `infer` shares."""

import argparse
from pathlib import Path

from core.mining.settings import MiningSettings
from ui.commands.console import Commands, warn
from ui.commands.import_records import add_input_options, read_facts


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "mine",
        help="find the rules that the records follow",
        description="Write every rule that AMIE+ defines, the most reliable first.",
    )
    add_input_options(parser)
    parser.add_argument("--out", required=True, type=Path, metavar="RULES.tsv")
    add_mining_options(parser)
    parser.set_defaults(run=run)


def add_mining_options(parser: argparse.ArgumentParser) -> None:
    """Add the thresholds, `--constants` and `--target`."""
    defaults = MiningSettings()
    group = parser.add_argument_group("mining")
    group.add_argument(
        "--min-hc",
        type=float,
        default=defaults.min_hc,
        metavar="SHARE",
        help="the least share of a relation's facts that a rule must explain (%(default)s)",
    )
    group.add_argument(
        "--max-len",
        type=int,
        default=defaults.max_len,
        metavar="2..5",
        help="the most atoms in a rule, its conclusion included (%(default)s)",
    )
    group.add_argument(
        "--min-conf",
        type=float,
        default=defaults.min_conf,
        metavar="SHARE",
        help="the least reliability, as PCA confidence (%(default)s)",
    )
    group.add_argument(
        "--min-initial-sup",
        type=int,
        default=defaults.min_initial_sup,
        metavar="N",
        help="the fewest facts that a relation or a value needs to be predicted (%(default)s)",
    )
    group.add_argument(
        "--constants",
        action=argparse.BooleanOptionalAction,
        help="let rules name particular values (on for rosters, off for triples)",
    )
    group.add_argument(
        "--target",
        action="append",
        default=[],
        metavar="RELATION",
        help="predict this relation only; may be given several times",
    )


def mining_settings(options: argparse.Namespace) -> MiningSettings:
    return MiningSettings(
        min_hc=options.min_hc,
        max_len=options.max_len,
        min_conf=options.min_conf,
        min_initial_sup=options.min_initial_sup,
        constants=options.constants,
        targets=tuple(options.target),
    )


def run(options: argparse.Namespace) -> None:
    from core.mining import mine
    from core.mining.rule_file import write_rules

    settings = mining_settings(options)
    result = mine(read_facts(options), settings)
    write_rules(options.out, result.rules)
    if result.why_none:
        warn(result.why_none)
