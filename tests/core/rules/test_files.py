import pytest

from core.base.messages import UserError
from core.facts import Facts
from core.rules.files import read_rules
from core.rules.lint import lint
from core.rules.syntax import parse_program

PROGRAM = '0.5: 班级(A,"一班") -> 预警(A,"是") ^2\n班级(A,B) -> 成员(B,A) .'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("name", ["规则.PSL", "rules.txt"])
def test_a_program_as_notepad_saves_it(tmp_path, encoding, name):
    (path := tmp_path / name).write_text(PROGRAM, encoding, newline="\r\n")
    assert read_rules(path) == parse_program(PROGRAM)


@pytest.mark.parametrize(
    "text",
    [
        'rule\tsupport\tweight\n班级(A,"一班") -> 预警(A,"是")\t3\t0.5\n'
        "班级(A,B) -> 成员(B,A) .\t1\t",
        'Rules\n\nWeight;RULE\n0,5;"班级(A,""一班"") -> 预警(A,""是"")"\n;\n'
        "Always;班级(A,B) -> 成员(B,A)",
        '规则\t公式\t权重\n如果…\t班级(A,"一班") -> 预警(A,"是")\t.5\n'
        "如果…\t班级(A,B) -> 成员(B,A)\t始终成立",
    ],
)
def test_a_table_as_people_save_it(tmp_path, text):
    (path := tmp_path / "rules.csv").write_text(text + "\n", "utf-8")
    assert read_rules(path) == parse_program(PROGRAM)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.psl", "1: p(A,B)\n1: p(A", "“a.psl”, line 2, column 7"),
        ("a.psl", "# nothing", "holds no rules"),
        ("a.psl", None, "not found"),
        ("a.tsv", "rule\tweight\np(A,B) -> h(A,B)\t1\np(A,B) -> h(A,C)\t1", "row 3, character 15"),
        ("a.tsv", "rule\tweight\np(A,B) -> h(A,B)\theavy", "row 2: the weight “heavy”"),
        ("a.csv", "id,class\n1,x", "no column headed"),
    ],
)
def test_faults_name_their_place(tmp_path, name, text, cause):
    if text is not None:
        (tmp_path / name).write_text(text + "\n", "utf-8")
    with pytest.raises(UserError, match=cause):
        read_rules(tmp_path / name)


def test_a_list_with_no_other_column(tmp_path):
    (path := tmp_path / "rules.tsv").write_text(f"rule\n{PROGRAM}", "utf-8")
    assert read_rules(path) == parse_program(PROGRAM)


def test_reference_rules_are_read_as_written(shared):
    path = shared / "data" / "rules" / "uwcse.const.len3.tsv"
    lines = path.read_text("utf-8").splitlines()[1:]
    assert [str(rule.rule) for rule in read_rules(path)] == [line.split("\t")[0] for line in lines]


def test_slips_are_pointed_out():
    facts = Facts.from_triples([("s", "Attendance", "缺勤")])
    program = parse_program(
        '1: Attendance(A,缺勤) & attendance(A,B) & Attendance(A,"x") -> new(A,B)'
    )
    unquoted, spelling, value = map(str, lint(program, facts, concluded=["new"]))
    assert 'write "缺勤"' in unquoted
    assert "Did you mean “Attendance”" in spelling
    assert "has “x”" in value
