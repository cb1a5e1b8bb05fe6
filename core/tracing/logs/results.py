"""What one result cell says: right, wrong, so many marks, or nothing."""

import math
import re
import unicodedata
from typing import NamedTuple

_RIGHT = re.compile(
    r"对|對|正确|正確|答对|做对|全对|是|真|通过|及格|合格|√|✓|✔|☑|✅|⭕|v|true|t|yes|y|right|"
    r"correct|pass|passed|ok"
)
_WRONG = re.compile(
    r"错|錯|错误|錯誤|答错|做错|全错|不对|不正确|否|假|未通过|不通过|不及格|不合格|×|✗|✘|✕|✖|╳|☒|"
    r"❌|x|false|f|no|n|wrong|incorrect|fail|failed"
)
_HALF_RIGHT = re.compile(r"半对|部分正确|部分对|乄|partial|partially correct|partly right")
_UNMARKED = re.compile(
    r"未答|未作答|未做|没做|未交|未提交|未完成|未考|未参加|缺|缺考|缺席|缺交|缓考|免考|请假|病假|"
    r"事假|空|空白|无|暂无|未批|未批改|待批|待批改|未评分|待评分|尚未评分|需要评分|na|n/a|#n/a|"
    r"nan|null|none|blank|abs|absent|excused|ex|missing|skip|skipped|omitted|unanswered|"
    r"not answered|no answer|not attempted|unmarked|not marked|ungraded|not graded|not yet graded|"
    r"requires grading|needs grading|pending"
)
_DASHES = "-–—―−_/\\.?* "
_NUMBER = r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d{1,2})?"
_MARK = re.compile(
    rf"(?P<marks>{_NUMBER}) ?(?:(?P<percent>%)|(?:/|out of) ?(?P<full>{_NUMBER}))?"
    r" ?(?:分|marks?|points?|pts?)?"
)


class Mark(NamedTuple):
    """Marks are NaN when unmarked. Full marks are NaN unless the cell itself gives them."""

    marks: float
    full: float = math.nan


UNMARKED = Mark(math.nan)


def folded(text: str) -> str:
    """Without differences of case, width or emoji style."""
    return unicodedata.normalize("NFKC", text).casefold().replace("\ufe0f", "").strip()


def is_unmarked(text: str) -> bool:
    word = folded(text).strip(_DASHES + "()")
    return not word or bool(_UNMARKED.fullmatch(word))


def read_mark(text: str) -> Mark | None:
    """None if the text is no result at all."""
    if is_unmarked(text):
        return UNMARKED
    word = folded(text).replace("−", "-")
    for words, share in ((_RIGHT, 1.0), (_WRONG, 0.0), (_HALF_RIGHT, 0.5)):
        if words.fullmatch(word):
            return Mark(share, 1.0)
    if not (found := _MARK.fullmatch(word)):
        return None
    marks = _number(found["marks"])
    if found["percent"]:
        return Mark(marks, 100.0)
    if found["full"]:
        full = _number(found["full"])
        return Mark(marks, full) if full > 0 else None
    return Mark(marks)


def matches_key(chosen: str, key: str) -> bool:
    """Whether a chosen answer is the key. Option letters may come in any order: “C, A” is “AC”."""
    return _choice(chosen) == _choice(key)


def _choice(text: str) -> str | frozenset[str] | Mark:
    word = folded(text)
    if (mark := read_mark(word)) and not math.isnan(mark.marks):
        return Mark(mark.marks, 1.0 if math.isnan(mark.full) else mark.full)
    letters = re.sub(r"[\s,;、/|.]", "", word)
    return frozenset(letters) if re.fullmatch("[a-h]{1,8}", letters) else word


def _number(text: str) -> float:
    return float(text.replace(",", "."))
