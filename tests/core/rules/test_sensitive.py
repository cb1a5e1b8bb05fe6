import pytest

from core.rules.sensitive import guesses_across_students, masked
from core.rules.syntax import parse_rule

SENSITIVE = {"风险", "关注方式", "关注策略", "贫困等级", "入库", "库等级"}


@pytest.mark.parametrize(
    ("text", "across"),
    [
        ("认识(A,C) & 风险(C,B) -> 风险(A,B)", True),
        ('室友(C,A) & 关注方式(C,"重点") -> 风险(A,"高")', True),
        ('认识(A,"学生1") & 风险("学生1",B) -> 风险(A,B)', True),
        ("风险(A,C) & 关注策略(C,B) -> 关注方式(A,B)", False),
        ("入库(A,C) & 库等级(B,C) -> 贫困等级(A,B)", False),
        ("贫困等级(C,A) & 入库(C,B) -> 库等级(A,B)", False),
        ('出勤(A,"缺勤") -> 风险(A,"高")', False),
        ("室友(A,C) & 班级(C,B) -> 班级(A,B)", False),
    ],
)
def test_guessing_from_another_student_is_told_from_policy(text, across):
    assert guesses_across_students(parse_rule(text), SENSITIVE) is across


def test_only_sensitive_constants_are_masked():
    rule = parse_rule('绩点(A,"高") -> 风险(A,"高")')
    assert str(masked(rule, SENSITIVE)) == '绩点(A,"高") -> 风险(A,"••••")'
