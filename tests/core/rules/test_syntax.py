import random
from contextlib import suppress

import pytest

from core.rules.arithmetic import ArithmeticRule, Statement
from core.rules.rule import Atom, Rule, Term, WeightedRule
from core.rules.syntax import RuleSyntaxError, parse_program, parse_rule, parse_statement
from core.storage.codec import decode, encode

A, B, C = Term("A"), Term("B"), Term("C")
AWKWARD = ['"', "\\", "\n", "\r", "\t", " & ", " -> ", "#", "//", "/*", "（", "，", "“", "”", "'"]
AWKWARD += ["\u2028", "\ufeff", "\u3000", "a", "班", "1", "-", ".", "(", ")", "!", "😀", "Ａ", "²"]


def test_any_names_survive_the_round_trip():
    dice = random.Random(0)

    def text():
        return "".join(dice.choices(AWKWARD, k=dice.randrange(4)))

    for _ in range(300):
        value = Term(text(), constant=True)
        body = (Atom(text(), A, C), Atom(text(), C, B), Atom(text(), B, value, dice.random() < 0.5))
        rule = Rule(body, Atom(text(), A, dice.choice([B, value])), ((A, B),) * dice.randrange(2))
        weighted = WeightedRule(rule, dice.random() * 10 ** dice.randrange(-8, 20), True)
        assert parse_rule(str(rule)) == rule
        assert parse_program(str(weighted)) == [weighted]


@pytest.mark.parametrize(
    "text",
    [
        'p(A, B) && ~q(A, "是") && A ~= B >> h(A, B)',
        "h(A,B) <- (p(A,B) & !q(A,'是')) & (A - B)",
        'h(A,B) << p(A,B) & !!!q(A,"是") & !(A == B)',
        'h(A,B) | !p(A,B) || q(A,"是") | A == B',
        'p(A,B) & (A != B) -> h(A,B) | q(A,"是")',
        'p(A,B) & !q(A,V) & V == "是" & A != B -> h(A,B)',
        "p（A，B）＆！q（A，“是”）＆（A！＝B）——》h（Ａ，B）",
        'p(A,B) /* why */\n  & !q(A,"是") &\n (A != B)  # note\n  -> h(A,B) // end',
    ],
)
def test_other_spellings_mean_the_same(text):
    assert str(parse_rule(text)) == 'p(A,B) & !q(A,"是") & (A != B) -> h(A,B)'


def test_a_program_keeps_weights_powers_and_hard_rules():
    text = (
        "\ufeff0.5: p(A,B) -> h(A,B) ^2\r\n\r\n2e-1: !h(A,B)\r\np(A,B) -> h(B,A)。\n1：h(A,B) ……2"
    )
    program = parse_program(text)
    assert [(rule.weight, rule.squared) for rule in program] == [
        (0.5, True),
        (0.2, False),
        (None, False),
        (1.0, True),
    ]
    assert program[1].rule == Rule((), Atom("h", A, B, negated=True))


def test_rules_may_share_a_line():
    assert len(parse_program("1: p(A,B) -> h(A,B) ^2 2: !h(A,B)\nh(A,+B) <= 1 . !p(A,A) .")) == 4


def test_sums_round_trip():
    text = '0.5: (h(A,+B) / |B|) >= @Min[1, 2] p(A,"x") - 0.1 ^2 {B: q(A,B) | !r(B,B) & q(B,A)}'
    rule = parse_statement(text)
    assert isinstance(rule, ArithmeticRule)
    assert rule.summed == {B}
    assert str(rule) == text


def test_names_as_other_tools_write_them():
    assert parse_rule("co-occurs(B,A) -> co-occurs(A,B)").head.relation == "co-occurs"
    assert parse_rule("co-occurs(B, A) -> 年级(A, 2021)").head.object == Term("2021", True)


def test_the_key_ignores_order_and_variable_names():
    first = parse_rule("p(S,X) & q(X,Y) & r(Y,T) & (T != S) -> h(S,T)")
    assert first.key == parse_rule("r(M,B) & p(A,N) & A != B & q(N,M) -> h(A,B)").key
    assert first.key != parse_rule("p(S,X) & q(Y,X) & r(Y,T) & (T != S) -> h(S,T)").key


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("1: p(A,B) &", 12, "stops before"),
        ("1: p(A,B) -> h(A,B", 19, "closing bracket"),
        ("1: p(A,B), q(A,B) -> h(A,B)", 10, "not with a comma"),
        ("1: p(A,B) q(A,B) -> h(A,B)", 11, "is missing before"),
        ('1: p(A,"x) -> h(A,A)', 8, "never closed"),
        ('1: p(A,"x\\y") -> h(A,A)', 10, "backslash"),
        ("1: p(A,B) & !q(A,C) -> h(A,B)", 18, "only under negation"),
        ("1: p(A,B) -> h(A,是)", 18, "double quotes"),
        ("1: p(A) -> h(A,A)", 4, "two things"),
        ("1: p(A,B) | q(A,B) -> h(A,B)", 4, "one rule for each case"),
        ("1: p(A,B) & q(A,B)", 19, "conclusion are missing"),
        ("1: p(A,B) -> h(A,B) ^3", 21, "power"),
        ("1: p(A,B) -> h(A,B) .", 21, "not both"),
        ("-1: !h(A,B)", 1, "from 0 up"),
        ("p(A,B) -> h(A,B)", 1, "needs a weight"),
        ("1: p(A,+B) -> h(A,A)", 8, "belongs in a sum"),
        ("h(A,+B) < 1 .", 9, "sums are compared"),
        ("h(A,+B) + p(A,B) <= 1 .", 6, "only once"),
        ("h(A,B) / |B| <= 1 .", 10, "not summed"),
        ("h(A,B) * p(A,B) <= 1 .", 1, "times a number"),
    ],
)
def test_errors_give_line_column_and_cause(text, column, cause):
    with pytest.raises(RuleSyntaxError, match=cause) as raised:
        parse_program(f"# 说明\n1: !h(A,B)\n{text}\n1: !p(A,B)")
    assert (raised.value.line, raised.value.column) == (3, column)


def test_mangled_text_parses_or_is_refused_plainly():
    dice = random.Random(1)
    samples = [
        '1: p(A,B) & !q(A,"x") & (A != B) -> h(A,B) ^2',
        "2 h(A,+B) / |B| <= @Max[1,2] . {B: p(A,B)}",
    ]
    refused = 0
    for _ in range(1500):
        letters = list(dice.choice(samples))
        for _ in range(dice.randrange(1, 4)):
            at = dice.randrange(len(letters))
            letters[at : at + dice.randrange(6)] = dice.choice(["", *'()&|!-+=<>^%.,:"1A\n'])
        try:
            program = parse_program("".join(letters))
        except RuleSyntaxError:
            refused += 1
        else:
            assert parse_program("\n".join(map(str, program))) == program
    assert 0 < refused < 1500


def test_whatever_parses_can_be_stored_and_read_back():
    dice = random.Random(2)
    samples = [
        '1: 挂科(A,"有") & !q(A,3) & (A != Ｂ) & p(A,Ｂ) & (A % Ｂ) -> !奖学金(A,"一等") ^2',
        "p(A,B) & (B == C) & 'q r'(C,D) -> h(A,D) | g(A,D) .",
        "2 h(A,+B) / |B| - p(A,'x') * 3 <= @Max[1,-2] . {B: p(A,B) | !q(B,B)}",
    ]
    stored = 0
    for turn in range(900):
        letters = list(samples[turn % 3])
        if turn >= 3:
            letters[dice.randrange(len(letters))] = dice.choice(["", *"!-+*1A生 "])
        with suppress(RuleSyntaxError):
            for statement in parse_program("".join(letters)):
                assert decode(Statement, *encode(statement)) == statement
                stored += 1
    assert stored > 100


@pytest.mark.parametrize("parse", [parse_program, parse_statement])
def test_a_rule_of_absurd_length_is_refused(parse):
    body = " & ".join(f"p(A{n},A{n + 1})" for n in range(150))
    with pytest.raises(RuleSyntaxError, match="more than 100 parts"):
        parse(f"1: {body} -> q(A0,A1)")
