"""Reading what people type in cells: padded words, headings, numbers and dates."""

import re
import unicodedata
from collections.abc import Sequence

CHINESE = "\u3400-\u9fff"

_GAP_IN_CHINESE = re.compile(f"(?<=[{CHINESE}）]) (?=[{CHINESE}（(])")
_NARROW = {
    code: code - 0xFEE0
    for first, last in ("０９", "ＡＺ", "ａｚ")
    for code in range(ord(first), ord(last) + 1)
} | dict.fromkeys((0x200B, 0xFEFF))
# The traditional characters of common headings, so that one vocabulary serves both scripts.
_SIMPLIFIED = str.maketrans(
    "學號級導師輔員實驗專業系團課聯絡電話證機郵編備註說興愛長績點數貧難經濟資補貸殘礙種憂鬱慮殺傷關計總",
    "学号级导师辅员实验专业系团课联络电话证机邮编备注说兴爱长绩点数贫难经济资补贷残碍种忧郁虑杀伤关计总",
)
_CODE = re.compile(r"(?a)['‘’`]?(?=.*\d)([\w.,/@+-]+|[A-Z]{0,4}[\d ]+)")
_PLAIN_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([, ']\d{3})+(\.\d+)?")
_DECIMAL_COMMA = re.compile(r"[-+]?(\d+|[1-9]\d{0,2}([. ]\d{3})+)(,\d+)?")
_AROUND_NUMBER = re.compile(r"^(?:[¥$€£]|RMB) ?| ?(?:[%元分次人岁天门€]|学分|小时|学时)$")
_DATE = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)日?(?:[ T]0?0:00(?::00)?)?")
_DATE_WITH_MONTH = re.compile(r"(?:(\d\d?)[ -])?([A-Za-z]{3})[a-z]*\.?[ -](?:(\d\d?),? )?(\d{4})")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def tidy(text: str) -> str:
    """Without padding: 王　伟 is 王伟, while Anna Reed keeps one space."""
    if text.isascii():
        return " ".join(text.split())
    text = unicodedata.normalize("NFC", text).translate(_NARROW)
    return _GAP_IN_CHINESE.sub("", " ".join(text.split()))


def heading_key(heading: str) -> str:
    """Lower-case words, so that Student_ID, studentId and “Student ID*” are one heading."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", heading))
    return tidy(re.sub(r"[\W_]+", " ", text)).lower().translate(_SIMPLIFIED)


def shape(text: str) -> str:
    """The kinds of character in a text: 计科2301 and 软工2302 have one shape."""
    return re.sub(r"\d+", "9", re.sub(f"[{CHINESE}]+", "字", re.sub("[A-Za-z]+", "a", text)))


def looks_like_code(text: str) -> bool:
    """Such as 23990101, S-17 or 9.9E+17, but not 24人, 25% or “Page 2 of 3”."""
    return text.isdecimal() or bool(_CODE.fullmatch(tidy(text)))


def read_numbers(texts: Sequence[str]) -> list[float | None]:
    """One column's texts as numbers, None for those that are not.

    A comma is the decimal mark if some cell, such as 3,5, can be read in no other way.
    """
    bare = [
        _AROUND_NUMBER.sub("", unicodedata.normalize("NFKC", text)).replace("−", "-")
        for text in texts
    ]
    decimal_comma = any(
        "," in text and _DECIMAL_COMMA.fullmatch(text) and not _GROUPED.fullmatch(text)
        for text in bare
    )

    def read(text: str) -> float | None:
        if decimal_comma and _DECIMAL_COMMA.fullmatch(text):
            return float(re.sub("[. ]", "", text).replace(",", "."))
        if _PLAIN_NUMBER.fullmatch(text):
            return float(text)
        return float(re.sub("[, ']", "", text)) if _GROUPED.fullmatch(text) else None

    return [read(text) for text in bare]


def is_number(text: str) -> bool:
    return read_numbers([text])[0] is not None


def iso_date(text: str) -> str | None:
    """2025/9/8, 2025年9月8日 and 8 Sep 2025 as 2025-09-08. None for all else, even 8/9/2025."""
    if match := _DATE.fullmatch(text):
        return f"{match[1]}-{int(match[2]):02}-{int(match[3]):02}"
    match = _DATE_WITH_MONTH.fullmatch(text)
    if match and bool(match[1]) != bool(match[3]) and match[2].lower() in _MONTHS:
        month = _MONTHS.index(match[2].lower()) + 1
        return f"{match[4]}-{month:02}-{int(match[1] or match[3]):02}"
    return None


def iso_dates(texts: Sequence[str]) -> list[str | None]:
    """One column's dates. 8/9/2025 is read only if another, such as 25/9/2025, shows the order."""
    matches = [_YEAR_LAST.fullmatch(text) for text in texts]
    days = [part for part in (1, 2) if any(match and int(match[part]) > 12 for match in matches)]
    return [
        iso_date(
            f"{match[3]}-{match[3 - days[0]]}-{match[days[0]]}"
            if match and len(days) == 1
            else text
        )
        for text, match in zip(texts, matches, strict=True)
    ]
