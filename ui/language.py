"""The language in use, and `tr`, through which every visible text passes; sorting text."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache

from PySide6.QtCore import QCollator, QLocale, QTranslator

from core.base.messages import Message
from resources import RESOURCES

LANGUAGES = {"zh_CN": "简体中文", "en": "English"}
CONTEXT = "StudentLens"

_catalogue = QTranslator()
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")


@cache
def system_language() -> str:
    return "zh_CN" if QLocale.system().language() == QLocale.Language.Chinese else "en"


def use_language(language: str) -> None:
    # English is the source language: it has no catalogue, and a failed load empties the old one.
    _catalogue.load(str(RESOURCES / "translations" / f"{language}.qm"))


def translate(template: str) -> str:
    """The `Translate` to hand to the engine. Safe in any thread, with or without a window."""
    return _catalogue.translate(CONTEXT, template) or template


def tr(template: str, /, **values: str | int | float | Message) -> str:
    """Translate a literal and fill in its `{placeholders}`."""
    return Message(template, **values).render(translate)


def in_order(texts: Iterable[str]) -> list[str]:
    """Numbers by value, then text by pinyin, with 2班 before 10班, in either language."""
    collator = QCollator(QLocale("zh_CN"))
    collator.setNumericMode(True)
    # Sorted first, so that texts which the collator finds equal always come in one order.
    texts = sorted(texts)
    # The collator would put 1.5 before 1.25, and -1 before -2.
    numbers = sorted(filter(_NUMBER.fullmatch, texts), key=Decimal)
    return numbers + sorted((t for t in texts if not _NUMBER.fullmatch(t)), key=collator.sortKey)


def say(message: Message) -> str:
    return message.render(translate)
