"""How long work reports its stage and learns that it should stop."""

import numpy as np

from core.base.messages import Message


class Cancelled(Exception):
    """The user stopped the work. Nothing was changed."""


class Progress:
    """The worker writes it and any other thread polls it, so reporting costs next to nothing."""

    def __init__(self) -> None:
        self.stage: Message | None = None
        self.fraction: float | None = None
        # What the user should know once the work is done, from code that returns nothing.
        self.notices: list[Message] = []
        # An array, so that compiled kernels can read it while they run.
        self.stop_flag = np.zeros(1, np.uint8)

    def report(self, stage: Message, fraction: float | None = None) -> None:
        """Name the current stage and, if known, the share of it that is done."""
        self.stage, self.fraction = stage, fraction
        self.check()

    def check(self) -> None:
        if self.stop_flag[0]:
            raise Cancelled

    def cancel(self) -> None:
        self.stop_flag[0] = 1
