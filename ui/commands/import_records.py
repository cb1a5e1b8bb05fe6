"""The `import` command, and the reading of records that `mine` and `infer` share with it."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from ui.commands.console import Commands, warn

if TYPE_CHECKING:
    from core.facts import Facts


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser("import", help="turn rosters, ledgers and triples into facts")
    add_input_options(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="FACTS.tsv")
    parser.set_defaults(run=run)


def add_input_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", type=Path, nargs="+", metavar="FILE", help="a spreadsheet, CSV or TSV file"
    )
    parser.add_argument(
        "--include-sensitive",
        action="store_true",
        help="also use relations about mental health, poverty, disability, ethnicity or religion",
    )
    parser.add_argument(
        "--encoding", help="for text files not in UTF-8, UTF-16 or GBK, such as big5 or cp1252"
    )


def read_facts(options: argparse.Namespace) -> "Facts":
    """The facts in the files named. Notices go to standard error."""
    from core.base.messages import UserError
    from core.importing.load import load_facts

    out = getattr(options, "out", None)
    if out and Path(out).resolve() in [path.resolve() for path in options.files]:
        raise UserError(
            "“{file}” is one of the files to read. Choose another name for --out.", file=str(out)
        )
    facts, notices = load_facts(options.files, options.include_sensitive, options.encoding)
    for notice in notices:
        warn(notice)
    return facts


def run(options: argparse.Namespace) -> None:
    from core.base.files import write_text_table

    header = ("subject", "relation", "object", "truth")
    write_text_table(options.out, header, read_facts(options).triples())
