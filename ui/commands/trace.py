"""`trace train` and `trace predict`: knowledge tracing from the command line."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from core.base.files import write_text_table
from core.base.messages import Message, UserError
from core.base.progress import Progress
from core.tracing.model import TrainingSettings, Variant
from ui.commands import trace_import
from ui.commands.console import Commands, warn

if TYPE_CHECKING:
    from core.tracing.report import HeldOutReport

PREDICTION_COLUMNS = ("student", "question", "correct", "probability")


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser("trace", help="knowledge tracing: import, train and predict")
    trace_commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    trace_import.add_parser(trace_commands)
    _add_train(trace_commands)
    _add_predict(trace_commands)


def _add_train(commands: Commands) -> None:
    parser = commands.add_parser(
        "train",
        help="train a model on question logs",
        description="Trains AKT, and prints how well it predicts students kept out of training.",
    )
    parser.add_argument("logs", nargs="+", type=Path, metavar="LOG")
    parser.add_argument("--out", required=True, type=Path, metavar="MODEL")
    parser.add_argument(
        "--valid",
        type=Path,
        metavar="LOG",
        help="other students, to decide when to stop (default: a share of those in the logs)",
    )
    parser.add_argument(
        "--variant",
        choices=[variant.value for variant in Variant],
        default=Variant.HISTORY.value,
        help="AKT with whole-history inputs, or one of the published two (default: %(default)s)",
    )
    parser.add_argument("--seed", type=_whole(0, 2**32 - 1), default=0, metavar="N")
    parser.add_argument(
        "--epochs",
        type=_whole(1, 300),
        metavar="N",
        help="passes over the log (default: sized to the log)",
    )
    parser.add_argument(
        "--networks",
        type=_whole(1, 10),
        metavar="N",
        help="networks to average (default: sized to the log)",
    )
    trace_import.add_log_options(parser)
    parser.set_defaults(run=run_train)


def _add_predict(commands: Commands) -> None:
    parser = commands.add_parser(
        "predict",
        help="give each answer's chance of being right",
        description="Writes a row per answer, predicted from that student's earlier answers.",
    )
    parser.add_argument("logs", nargs="+", type=Path, metavar="LOG")
    parser.add_argument("--model", required=True, type=Path, metavar="MODEL")
    parser.add_argument("--out", required=True, type=Path, metavar="PREDICTIONS.csv|.xlsx")
    trace_import.add_log_options(parser)
    parser.set_defaults(run=run_predict, workbook_suffixes=[".xlsx"])


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most}")
        return int(text)

    return parse


def run_train(options: argparse.Namespace) -> None:
    from core.tracing.model_file import save_model
    from core.tracing.training import train

    log = trace_import.read_log(options, options.logs)
    valid = trace_import.read_log(options, [options.valid]) if options.valid else None
    if valid and (shared := len(set(valid.students) & set(log.students))):
        warn(
            Message(
                "{count:,} of the validation students are also in the training log, so the "
                "figures below may flatter the model.",
                count=shared,
            )
        )
    settings = TrainingSettings(
        Variant(options.variant), options.seed, options.epochs, options.networks
    )
    model = train(log, settings, Progress(), valid)
    save_model(model, options.out)
    _print_report(model.report)


def _print_report(report: "HeldOutReport") -> None:
    print(report.summary())
    print(f"{'':16}{'AUC':>7}{'accuracy':>10}")
    for name, scores in (
        ("this model", report.model),
        ("AKT", report.akt),
        ("logistic model", report.logistic),
        ("question mean", report.question_mean),
    ):
        auc = "-" if scores.auc is None else f"{scores.auc:.3f}"
        print(f"{name:16}{auc:>7}{scores.accuracy:>10.1%}")
    for notice in report.notices():
        warn(notice)


def run_predict(options: argparse.Namespace) -> None:
    from core.tables.writing import Worksheet, WorksheetColumn, write_workbook
    from core.tracing.model_file import load_model
    from core.tracing.prediction import predict, unseen_notices

    target: Path = options.out
    if target.suffix.lower() not in (".csv", ".xlsx"):
        raise UserError(
            "Predictions cannot be written as “{file}”. End the name with .csv or .xlsx.",
            file=target.name,
        )
    model = load_model(options.model)
    log = trace_import.read_log(options, options.logs)
    for notice in unseen_notices(model, log):
        warn(notice)
    rows = (
        (log.students[student], log.question_of(answer), int(right), round(chance, 6))
        for answer, (student, right, chance) in enumerate(
            zip(log.student_codes, log.correct, predict(model, log).tolist(), strict=True)
        )
    )
    if target.suffix.lower() == ".csv":
        write_text_table(target, PREDICTION_COLUMNS, rows, delimiter=",")
    else:
        *plain, last = PREDICTION_COLUMNS
        columns = [*map(WorksheetColumn, plain), WorksheetColumn(last, "0.0%", shaded=True)]
        write_workbook(target, [Worksheet("predictions", columns, rows, frozen_columns=1)])
