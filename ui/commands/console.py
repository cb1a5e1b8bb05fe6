"""What the commands share: the parser's type, and telling the user things."""

import argparse
import sys
from typing import TypeAlias

from core.messages import Message

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def warn(message: Message) -> None:
    print(message, file=sys.stderr)
