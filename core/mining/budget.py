"""How much a search has found, and the refusal when that is more than can be held."""

from threading import Lock
from typing import NoReturn

from core.base.messages import Message, UserError
from core.mining.settings import MiningSettings

MOST_RULES = 2_000_000
MOST_UNFINISHED_RULES = 10_000_000
# A forecast refuses only when it rests on a fair sample and is far over the limit.
FEWEST_BATCHES_TO_FORESEE = 16
FORECAST_MARGIN = 4


class SearchBudget:
    def __init__(self, settings: MiningSettings, constants: bool) -> None:
        self.kept = 0
        # Finished rules with enough support, whatever their confidence.
        self.supported = 0
        self._unfinished = 0
        self._settings, self._constants = settings, constants
        self._lock = Lock()

    def add(self, kept: int = 0, supported: int = 0, unfinished: int = 0) -> None:
        with self._lock:
            self.kept += kept
            self.supported += supported
            self._unfinished += unfinished
        if self.kept > MOST_RULES:
            self._refuse()
        if self._unfinished > MOST_UNFINISHED_RULES:
            raise UserError(
                "These settings leave more than {limit:,} partial rules to try, which would use "
                "up the memory. {advice}",
                limit=MOST_UNFINISHED_RULES,
                advice=self._advice(),
            )

    def foresee(self, kept: int, batches_done: int, batches: int) -> None:
        """Refuse early if the batches done so far show that the rest would be far too many."""
        expected = kept * batches / batches_done
        is_fair = batches_done >= FEWEST_BATCHES_TO_FORESEE and kept >= MOST_RULES / 10
        if is_fair and expected > FORECAST_MARGIN * MOST_RULES:
            self._refuse()

    def _refuse(self) -> NoReturn:
        raise UserError(
            "These settings would give more than {limit:,} rules. {advice}",
            limit=MOST_RULES,
            advice=self._advice(),
        )

    def _advice(self) -> Message:
        settings = self._settings
        if settings.max_len > MiningSettings.max_len:
            return Message(
                "Lower the maximum length (maxLen) to {length}, raise the minimum coverage (minHC) "
                "above {coverage:g}, or predict fewer relations.",
                length=settings.max_len - 1,
                coverage=settings.min_hc,
            )
        if self._constants:
            return Message(
                "Raise the minimum coverage (minHC) above {coverage:g} or the minimum reliability "
                "(minConf) above {reliability:g}, predict fewer relations, or switch off "
                "particular values (constants).",
                coverage=settings.min_hc,
                reliability=settings.min_conf,
            )
        return Message(
            "Raise the minimum coverage (minHC) above {coverage:g} or the minimum reliability "
            "(minConf) above {reliability:g}, or predict fewer relations.",
            coverage=settings.min_hc,
            reliability=settings.min_conf,
        )
