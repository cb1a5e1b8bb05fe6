import re

import pytest

from core.rules.sentence import rule_sentence
from core.rules.syntax import parse_program, parse_rule
from installer.translations import read_catalogues
from tests.conftest import ROOT


@pytest.mark.parametrize(
    ("text", "english"),
    [
        (
            'attendance(A,"poor") & !leave(A,"yes") -> warning(A,"yes")',
            "If attendance is “poor” and leave is not “yes”, then warning is “yes”",
        ),
        (
            "class(A,C) & tutor(C,B) -> adviser(A,B)",
            "As a rule, their adviser is the same as the tutor of their “class”",
        ),
        (
            "room(A,C) & room(B,C) & (A != B) -> roommate(A,B)",
            "If A and B have the same room and A is not B, then A’s roommate is B",
        ),
        (
            "tutee(B,A) -> tutor(A,B)",
            "As a rule, their tutor is someone who lists them under “tutee”",
        ),
        (
            'class(A,C) & size(C,"30–<40") -> room(A,"B2")',
            "If the size of their “class” is 30–39, then room is “B2”",
        ),
    ],
)
def test_a_rule_reads_as_a_sentence(text, english):
    assert rule_sentence(parse_rule(text)) == english


def test_a_rule_reads_in_chinese_with_hidden_values_masked():
    rule = parse_rule('出勤(A,"经常缺勤") -> 心理风险(A,"高")')
    translate = read_catalogues().__getitem__
    assert rule_sentence(rule, translate) == "如果出勤为“经常缺勤”，那么心理风险为“高”"
    assert "高" not in rule_sentence(rule, translate, hidden={"心理风险"})


@pytest.mark.parametrize(
    ("text", "chinese"),
    [
        ('成绩(A,"60–<70") -> 是否预警(A,"是")', "如果成绩为 60～69，那么属于“预警”"),
        ('绩点(A,"2–<3") -> 有无处分(A,"无")', "如果绩点为 2～3（不含 3），那么没有处分"),
        ("认识(C,A) & 年级(C,B) -> 年级(A,B)", "年级与把本人列入“认识”的人的年级相同"),
    ],
)
def test_chinese_rules_have_no_letters_and_no_doubled_words(text, chinese):
    assert rule_sentence(parse_rule(text), read_catalogues().__getitem__) == chinese


def test_the_program_in_the_manual_is_read_as_it_is_described():
    page = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    program = parse_program(re.findall(r"```psl\n(.*?)```", page, re.DOTALL)[0])
    assert [statement.weight for statement in program] == [2.5, 1, 1, None, 0.1, None]
