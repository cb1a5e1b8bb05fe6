"""What one result cell says: right, wrong, so many marks, or nothing."""

import math
import re
from typing import NamedTuple

from core.tables.blanks import is_unmarked
from core.tables.marks import read_marks
from core.tables.text import folded

_RIGHT = re.compile(
    r"对|對|正确|正確|答对|做对|全对|是|真|通过|及格|合格|√|✓|✔|☑|✅|⭕|○|◯|∨|v|true|t|yes|y|"
    r"right|correct|p|pass|passed|ok"
)
_WRONG = re.compile(
    r"错|錯|错误|錯誤|答错|做错|全错|不对|不正确|否|假|未通过|不通过|不及格|不合格|×|✗|✘|✕|✖|╳|☒|"
    r"❌|x|false|f|no|n|wrong|incorrect|fail|failed"
)
_HALF_RIGHT = re.compile(r"半对|部分正确|部分对|乄|△|partial|partially correct|partly right")
_OPTION_AND_RESULT = re.compile(r"[a-h]{1,8} ?\((.+)\)")


class Result(NamedTuple):
    """Marks are NaN when unmarked. Full marks are NaN unless the cell itself gives them."""

    marks: float
    full: float = math.nan


UNMARKED = Result(math.nan)


def read_result(text: str) -> Result | None:
    """None if the text is no result at all."""
    if is_unmarked(text):
        return UNMARKED
    word = folded(text).replace("−", "-")
    if both := _OPTION_AND_RESULT.fullmatch(word):
        return read_result(both[1])
    for words, share in ((_RIGHT, 1.0), (_WRONG, 0.0), (_HALF_RIGHT, 0.5)):
        if words.fullmatch(word):
            return Result(share, 1.0)
    (mark,) = read_marks([word])
    if mark.number is None:
        return None
    return Result(mark.number, mark.full_marks or math.nan)


def matches_key(chosen: str, key: str) -> bool:
    """Whether a chosen answer is the key. Option letters may come in any order: “C, A” is “AC”."""
    return _choice(chosen) == _choice(key)


def _choice(text: str) -> str | frozenset[str] | Result:
    word = folded(text)
    if (mark := read_result(word)) and not math.isnan(mark.marks):
        return Result(mark.marks, 1.0 if math.isnan(mark.full) else mark.full)
    letters = re.sub(r"[\s,;、/|.]", "", word)
    return frozenset(letters) if re.fullmatch("[a-h]{1,8}", letters) else word
