"""`self-test`: shows that this copy of the program works on this computer."""

import argparse
import traceback

from core.base.messages import UserError
from ui.commands.console import Commands


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "self-test",
        help="check that the program works on this computer",
        description="Opens the window and runs the synthetic sample through import, totals, "
        "mining, inference, a forecast, training, the exports and a password, in a temporary "
        "folder. Your projects and settings are not touched. The exit status is 0 only if "
        "everything worked.",
    )
    parser.set_defaults(run=run)


def run(_: argparse.Namespace) -> None:
    try:
        from ui.self_test.rehearsal import rehearse

        rehearse()
    except Exception as error:
        # Left alone, it would hold the frozen windowed program in a dialog.
        traceback.print_exc()
        raise UserError(
            "The self-test failed. Install the program again. If it still fails, send the lines "
            "above to whoever supports it."
        ) from error
