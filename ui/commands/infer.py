"""The `infer` command."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from core.base.messages import Message, UserError
from ui.commands.console import Commands, warn
from ui.commands.import_records import add_input_options, read_facts
from ui.commands.mine import add_mining_options, mining_settings

if TYPE_CHECKING:
    from core.facts import Facts
    from core.inference.result import InferenceResult
    from core.rules.rule_set import RuleSet


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "infer",
        help="suggest the facts that are missing",
        description="Without --rules, mine the rules first and accept those that learning keeps.",
    )
    add_input_options(parser)
    parser.add_argument("--out", required=True, type=Path, metavar="RESULT.xlsx|.tsv")
    parser.add_argument(
        "--rules", type=Path, metavar="RULES.tsv|.psl", help="use these rules, as approved"
    )
    parser.add_argument(
        "--structure",
        choices=("layered", "flat"),
        default="layered",
        help="whether suggestions may rest on earlier suggestions (%(default)s)",
    )
    parser.add_argument(
        "--weights",
        choices=("learned", "initial"),
        default="learned",
        help="learn the rules' weights from hidden facts, or keep them as given (%(default)s)",
    )
    parser.add_argument(
        "--min-score",
        type=float,
        metavar="X",
        help="the lowest score to list (the one with the best F1 on hidden facts)",
    )
    parser.add_argument(
        "--language", choices=("en", "zh_CN"), help="of an .xlsx result (the system's)"
    )
    add_mining_options(parser)
    parser.set_defaults(run=run, workbook_suffixes=[".xlsx"])


def run(options: argparse.Namespace) -> None:
    from core.inference.settings import InferenceSettings, Structure, Weights

    if options.out.suffix.lower() not in (".xlsx", ".tsv"):
        raise UserError(
            "“{file}” must end in .xlsx or .tsv. Choose another name.", file=options.out.name
        )
    settings = InferenceSettings(
        structure=Structure(options.structure),
        weights=Weights(options.weights),
        min_score=options.min_score,
        targets=tuple(options.target),
    )
    facts = read_facts(options)
    rules = _read_rules(options, facts) if options.rules else _mine_rules(options, facts)

    from core.inference.engine import infer

    result = infer(facts, rules, settings)
    if options.out.suffix.lower() == ".xlsx":
        _write_workbook(options, result)
    else:
        from core.reports.result_file import write_suggestions

        write_suggestions(options.out, result)
    for notice in result.notices:
        warn(notice)


def _mine_rules(options: argparse.Namespace, facts: "Facts") -> "RuleSet":
    from core.review.admission import accept_mined

    rules, notices = accept_mined(facts, mining_settings(options))
    for notice in notices:
        warn(notice)
    return rules


def _read_rules(options: argparse.Namespace, facts: "Facts") -> "RuleSet":
    from core.review.admission import accept_written, without_sensitive
    from core.rules.files import read_rules

    statements = read_rules(options.rules)
    allowed = statements if options.include_sensitive else without_sensitive(statements, facts)
    if left_out := len(statements) - len(allowed):
        warn(
            Message(
                "{count:,} {count:rule was|rules were} left out for naming a sensitive relation. "
                "Add --include-sensitive to use them.",
                count=left_out,
            )
        )
    return accept_written(facts, allowed, mining_settings(options))


def _write_workbook(options: argparse.Namespace, result: "InferenceResult") -> None:
    from core.reports.report import Report
    from core.reports.suggestions import export_suggestions
    from core.reports.wording import mining_text
    from ui.language import system_language, translate, use_language

    use_language(options.language or system_language())
    notes: list[tuple[Message, Message | str]] = [
        (Message("Rule files"), options.rules.name)
        if options.rules
        else (Message("Mining"), mining_text(mining_settings(options))),
        *((Message("Please note"), notice) for notice in result.notices),
    ]
    report = Report(result, notes=notes, include_sensitive=options.include_sensitive)
    export_suggestions(options.out, report, translate)
