"""What one result cell says: right, wrong, so many marks, or nothing."""

import math
import re
import unicodedata
from typing import NamedTuple

_RIGHT = re.compile(
    r"对|對|正确|正確|答对|做对|全对|是|真|通过|及格|合格|√|✓|✔|☑|✅|⭕|○|◯|∨|v|true|t|yes|y|"
    r"right|correct|p|pass|passed|ok"
)
_WRONG = re.compile(
    r"错|錯|错误|錯誤|答错|做错|全错|不对|不正确|否|假|未通过|不通过|不及格|不合格|×|✗|✘|✕|✖|╳|☒|"
    r"❌|x|false|f|no|n|wrong|incorrect|fail|failed"
)
_HALF_RIGHT = re.compile(r"半对|部分正确|部分对|乄|△|partial|partially correct|partly right")
_NOT_DONE = re.compile(
    r"未答|未作答|未做|没做|未交|未提交|未完成|未考|未参加|缺|缺考|缺席|缺交|缺勤|旷考|缓考|免考|"
    r"请假|病假|事假|未批|未批改|待批|待批改|未批阅|待批阅|未评分|待评分|尚未评分|需要评分|abs|"
    r"absent|excused|ex|missing|skip|skipped|omitted|unanswered|not answered|no answer|"
    r"not attempted|not submitted|unmarked|not marked|ungraded|not graded|not yet graded|"
    r"requires grading|needs grading|pending"
)
_EMPTY = re.compile(r"|空|空白|无|暂无|na|n/a|#n/a|nan|null|none|blank")
# Google Forms writes “-- / 5” until a question is marked.
_NOT_YET_OUT_OF = re.compile(r"-+ ?/ ?[\d.,]+")
_AROUND_WORD = "-–—―−_/\\.?* ()<>"
_OPTION_AND_RESULT = re.compile(r"[a-h]{1,8} ?\((.+)\)")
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
    word = folded(text)
    is_empty = _EMPTY.fullmatch(word.strip(_AROUND_WORD)) or _NOT_YET_OUT_OF.fullmatch(word)
    return bool(is_empty) or says_not_done(word)


def says_not_done(text: str) -> bool:
    """Absent, unanswered, or not yet marked."""
    return bool(_NOT_DONE.fullmatch(folded(text).strip(_AROUND_WORD)))


def read_mark(text: str) -> Mark | None:
    """None if the text is no result at all."""
    if is_unmarked(text):
        return UNMARKED
    word = folded(text).replace("−", "-")
    if both := _OPTION_AND_RESULT.fullmatch(word):
        return read_mark(both[1])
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
