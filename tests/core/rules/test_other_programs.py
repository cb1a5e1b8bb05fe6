"""Rules as AMIE prints them and as PSL's users write them."""

import pytest

from core.base.messages import UserError
from core.facts import Facts
from core.psl.files import solve_files
from core.rules.files import read_rules
from core.rules.respelling import respelt
from core.rules.syntax import parse_program

AMIE = """Loading files... done
Starting the mining phase
Rule\tHead Coverage\tStd Confidence\tPCA Confidence\tPositive Examples\tFunctional variable
?f  <hasTutor>  ?b  ?a  <inClass>  ?f   => ?a  <advisor>  ?b\t0.9\t0.8\t0.85\t45\t?a
?a  <inClass>  <c1>   => ?a  <advisor>  <t1>\t0.2\t0.7\t0.7\t10\t?a
Mining done in 0.1 s
"""


def test_amie_output_fits_records_with_short_names(tmp_path):
    (tmp_path / "amie.txt").write_text(AMIE)
    rules = read_rules(tmp_path / "amie.txt")
    assert all(rule.counted for rule in rules)
    triples = [("s", "inClass", "c1"), ("c1", "hasTutor", "t1"), ("s", "advisor", "t1")]
    facts = Facts.from_triples([(*triple, 1.0) for triple in triples])
    assert [str(rule.rule) for rule in respelt(rules, facts)] == [
        "hasTutor(C,B) & inClass(A,C) -> advisor(A,B)",
        'inClass(A,"c1") -> advisor(A,"t1")',
    ]
    (tmp_path / "amie.txt").write_text(AMIE + "?a  <inClass>   => ?a  <advisor>  ?b\n")
    with pytest.raises(UserError, match="line 7"):
        read_rules(tmp_path / "amie.txt")


def test_letter_case_is_ignored_only_where_that_is_unambiguous():
    facts = Facts.from_triples([("a", name, "b", 1.0) for name in ("knows", "Likes", "likes")])
    program = parse_program('1: KNOWS(A,B) & LIKES(A,B) -> likes(A,"Knows(")\nKnows(A,+B) <= 1 .')
    assert list(map(str, respelt(program, facts))) == [
        '1: knows(A,B) & LIKES(A,B) -> likes(A,"Knows(")',
        "knows(A,+B) <= 1 .",
    ]


def test_solve_ignores_letter_case(tmp_path):
    files = {"r.psl": "Knows(A,B) -> TRUSTS(A,B) .", "o": "a\tknows\tb\n", "t": "a\ttrusts\tb\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert solve_files(*(tmp_path / name for name in files), tmp_path / "out.tsv") == []
    assert float((tmp_path / "out.tsv").read_text().split()[-1]) > 0.99
