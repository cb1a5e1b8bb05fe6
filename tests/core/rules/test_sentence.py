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
            "If the tutor of A’s class is B, then A’s adviser is B",
        ),
        (
            "room(A,C) & room(B,C) & (A != B) -> roommate(A,B)",
            "If A and B have the same room and A is not B, then A’s roommate is B",
        ),
        ("member(B,A) -> class(A,B)", "If A is B’s member, then A’s class is B"),
    ],
)
def test_a_rule_reads_as_a_sentence(text, english):
    assert rule_sentence(parse_rule(text)) == english


def test_a_rule_reads_in_chinese_with_hidden_values_masked():
    rule = parse_rule('出勤(A,"经常缺勤") -> 心理风险(A,"高")')
    translate = read_catalogues().__getitem__
    assert rule_sentence(rule, translate) == "如果「出勤」为“经常缺勤”，那么「心理风险」为“高”"
    assert "高" not in rule_sentence(rule, translate, hidden={"心理风险"})


def test_the_program_in_the_manual_is_read_as_it_is_described():
    page = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    program = parse_program(re.findall(r"```psl\n(.*?)```", page, re.DOTALL)[0])
    assert [statement.weight for statement in program] == [2.5, 1, 1, None, 0.1, None]
